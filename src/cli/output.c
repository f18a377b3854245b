#include "cli/output.h"

#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>

#define SCREEN_PREFIX "kms:"

static atomic_bool interrupted;

/* timeout(1) and some supervisors send one signal twice, hence the second of grace. */
static void on_signal(int number) {
    static double first;
    if (!atomic_exchange(&interrupted, true)) {
        first = txe_seconds();
    } else if (first > 0 && txe_seconds() - first > 1) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void cli_catch_signals(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, hangup;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    /* nohup(1) asks us to carry on. */
    if (sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, nullptr);
}

bool cli_interrupted(void) {
    return interrupted;
}

void cli_sleep(int milliseconds) {
    poll(nullptr, 0, milliseconds);
}

bool cli_output_is_screen(const cli *cli) {
    const char *name = cli_text(cli, "output");
    return name && strncmp(name, SCREEN_PREFIX, strlen(SCREEN_PREFIX)) == 0;
}

cli_exit cli_output_open(cli_output *output, cli *cli, const txe_recorder_opts *opts) {
    *output = (cli_output){.cli = cli};
    const char *name = cli_text(cli, "output");
    txe_status status = TXE_OK;
    if (cli_output_is_screen(cli))
        status = txe_display_open(&output->display, cli->gpu, name + strlen(SCREEN_PREFIX));
    else if (name)
        status = txe_recorder_open(&output->recorder, cli->gpu, name, opts);
    if (status == TXE_ERR_ARGUMENT)
        return cli_usage(cli, "%s", txe_message(cli->gpu));
    if (name && strcmp(name, "/dev/stdout") == 0)
        cli->results = stderr;
    cli_catch_signals();
    return cli_check(cli, status);
}

cli_exit cli_output_write(cli_output *output, const txe_image *frame) {
    if (output->display)
        return cli_check(output->cli, txe_display_show(output->display, frame));
    if (output->recorder)
        return cli_check(output->cli, txe_recorder_write(output->recorder, frame));
    return CLI_DONE;
}

cli_exit cli_output_flush(cli_output *output) {
    return cli_check(output->cli, output->recorder ? txe_recorder_flush(output->recorder) : TXE_OK);
}

void cli_output_linger(const cli_output *output) {
    while (output->display && !cli_interrupted())
        cli_sleep(200);
}

cli_exit cli_output_close(cli_output *output, cli_exit result) {
    txe_display_close(output->display);
    if (result == CLI_DONE)
        result = cli_output_flush(output);
    if (result == CLI_DONE)
        result = cli_check(output->cli, txe_recorder_close(output->recorder));
    else if (output->precious || cli_interrupted())
        txe_recorder_salvage(output->recorder);
    else
        txe_recorder_discard(output->recorder);
    *output = (cli_output){.cli = output->cli};
    return result;
}
