#include "cli/input.h"

#include <string.h>

#include "cli/output.h"

enum {
    SIGNAL_CHECK_MS = 100,
    RETRY_MS = 250,
    STALL_SECONDS = 5,
    MAX_CONTROL_NAME = 64
};

static const txe_word ranges[] = {{"limited", TXE_RANGE_LIMITED}, {"full", TXE_RANGE_FULL}, {}};
static const txe_word matrices[] = {{"601", TXE_YUV_BT601}, {"709", TXE_YUV_BT709}, {}};

cli_exit cli_input_options(txe_camera_opts *opts, const cli *cli) {
    *opts = txe_camera_defaults();
    int stride = 0, range = TXE_RANGE_USUAL;
    CLI_TRY(cli_size(&opts->width, &opts->height, cli, "size"));
    CLI_TRY(cli_number(&opts->fps, cli, "fps", 0.001, 100000));
    CLI_TRY(cli_int(&stride, cli, "stride", 1, 4 * TXE_MAX_SIDE));
    CLI_TRY(cli_choice(&range, cli, "range", ranges));
    CLI_TRY(cli_choice(&opts->matrix, cli, "matrix", matrices));
    opts->format = cli_text(cli, "format");
    opts->stride = stride;
    opts->range = range;
    opts->keep = cli_flag(cli, "live") ? TXE_KEEP_NEWEST : TXE_KEEP_USUAL;
    const char *control;
    for (int i = 0; (control = cli_nth_text(cli, "control", i)); i++) {
        size_t length = strcspn(control, "=");
        if (!length || length >= MAX_CONTROL_NAME || !control[length] || !control[length + 1])
            return cli_usage(cli, "--control takes NAME=VALUE, such as exposure=100, not '%s'",
                             control);
    }
    return CLI_DONE;
}

static cli_exit check_usage(const cli *cli, txe_status status) {
    if (status == TXE_ERR_ARGUMENT)
        return cli_usage(cli, "%s", txe_message(cli->gpu));
    return cli_check(cli, status);
}

cli_exit cli_input_open(txe_camera **out, const cli *cli, const char *name,
                        const txe_camera_opts *opts) {
    CLI_TRY(check_usage(cli, txe_camera_open(out, cli->gpu, name, opts)));
    const char *control;
    for (int i = 0; (control = cli_nth_text(cli, "control", i)); i++) {
        int length = (int)strcspn(control, "=");
        char key[MAX_CONTROL_NAME];
        snprintf(key, sizeof key, "%.*s", length, control);
        CLI_TRY(check_usage(cli, txe_camera_set_control(*out, key, control + length + 1)));
    }
    return CLI_DONE;
}

static txe_status read_patiently(txe_image *frame, txe_camera *camera) {
    txe_camera_info info = txe_camera_query(camera);
    double stalled = txe_seconds() + STALL_SECONDS + (info.fps > 0 ? 2 / info.fps : 0);
    while (!cli_interrupted()) {
        txe_status status = txe_camera_read(frame, camera, SIGNAL_CHECK_MS);
        if (status != TXE_ERR_TIMEOUT || (info.device && txe_seconds() > stalled))
            return status;
    }
    return TXE_END;
}

txe_status cli_input_resume(txe_image *frame, txe_camera *camera, const cli *cli,
                            txe_status status) {
    for (bool lost = false;; lost = true) {
        if (lost || status == TXE_ERR_TIMEOUT)
            status = read_patiently(frame, camera);
        if (status == TXE_OK && lost)
            cli_say("the camera is back");
        if ((status != TXE_ERR_TIMEOUT && status != TXE_ERR_DISCONNECTED) ||
            !txe_camera_query(camera).device)
            return status;
        if (!lost && status == TXE_ERR_TIMEOUT)
            cli_say("the camera has stalled: no frame for %d seconds; opening it again",
                    STALL_SECONDS);
        else if (!lost)
            cli_say("%s; waiting for it to come back", txe_message(cli->gpu));
        do
            cli_sleep(RETRY_MS);
        while (!cli_interrupted() && txe_camera_reopen(camera) != TXE_OK);
    }
}

txe_status cli_input_wait(txe_image *frame, txe_camera *camera, const cli *cli) {
    return cli_input_resume(frame, camera, cli, TXE_ERR_TIMEOUT);
}
