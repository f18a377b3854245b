/* The input of `texeleye stereo`: two sources or one, and their calibration. */
#include <stdlib.h>
#include <string.h>

#include "cli/input.h"
#include "cli/stereo.h"

cli_exit stereo_check_input(stereo_job *job) {
    const cli *cli = job->cli;
    if (cli->argument_count != (cli_flag(cli, "side-by-side") ? 1 : 2))
        return cli_usage(cli, "give LEFT and RIGHT, or one input with --side-by-side");
    if (cli->argument_count == 2 && strcmp(cli->arguments[0], "-") == 0 &&
        strcmp(cli->arguments[1], "-") == 0)
        return cli_usage(cli, "standard input is one stream; for both views add --side-by-side");

    CLI_TRY(cli_number(&job->rig.focal_x, cli, "focal", 0.001, 1e6));
    CLI_TRY(cli_number(&job->rig.baseline, cli, "baseline", 1e-6, 1e6));
    if ((job->rig.focal_x > 0) != (job->rig.baseline > 0))
        return cli_usage(cli, "--focal and --baseline go together");
    if (job->rig.baseline > 0 && cli_text(cli, "calibration"))
        return cli_usage(cli, "give --calibration, or --focal and --baseline, but not both");
    return CLI_DONE;
}

static cli_exit load_calibration(stereo_job *job, const char *names) {
    txe_context *gpu = job->cli->gpu;
    const char *comma = strchr(names, ',');
    char *first = strndup(names, strcspn(names, ","));
    if (!first)
        return cli_fail("out of memory");
    txe_status status =
        txe_calibration_load_pair(job->calibrations, gpu, first, comma ? comma + 1 : nullptr);
    free(first);
    for (int i = 0; i < 2 && status == TXE_OK; i++)
        status = txe_undistorter_create(&job->rectifiers[i], gpu, &job->calibrations[i]);
    return cli_check(job->cli, status);
}

cli_exit stereo_open_input(stereo_job *job) {
    const cli *cli = job->cli;
    txe_camera_opts opts;
    CLI_TRY(cli_input_options(&opts, cli));
    if (cli_text(cli, "calibration"))
        CLI_TRY(load_calibration(job, cli_text(cli, "calibration")));
    for (int i = 0; i < cli->argument_count; i++)
        CLI_TRY(cli_input_open(&job->cameras[i], cli, cli->arguments[i], &opts));
    return CLI_DONE;
}

static txe_status read_one(stereo_job *job, int side) {
    return cli_input_wait(job->pair[side], job->cameras[side], job->cli);
}

static txe_status read_two(stereo_job *job) {
    txe_status left = read_one(job, 0);
    if (left != TXE_OK && (left != TXE_END || txe_camera_query(job->cameras[1]).live))
        return left;
    txe_status right = read_one(job, 1);
    if (right != TXE_OK && right != TXE_END)
        return right;
    if (left != right && !cli_interrupted())
        cli_say("warning: the %s input has ended before the other",
                left == TXE_END ? "left" : "right");
    if (left == TXE_END || right == TXE_END)
        return TXE_END;
    for (txe_camera *late; (late = txe_stereo_lagging(job->cameras[0], job->cameras[1]));)
        TXE_TRY(read_one(job, late == job->cameras[1]));
    return TXE_OK;
}

static txe_status read_side_by_side(stereo_job *job) {
    TXE_TRY(read_one(job, 0));
    return txe_stereo_split(job->pair[0], job->pair[1], job->pair[0]);
}

static txe_status rectify(stereo_job *job) {
    int width = txe_image_width(job->pair[0]), height = txe_image_height(job->pair[0]);
    if (!job->rectifiers[0]) {
        job->rig.focal_y = job->rig.focal_x;
        job->rig.centre_x = (width - 1) / 2.0;
        job->rig.centre_y = (height - 1) / 2.0;
        return TXE_OK;
    }
    TXE_TRY(txe_stereo_rig_of(&job->rig, job->cli->gpu, job->calibrations, width, height));
    for (int i = 0; i < 2; i++)
        TXE_TRY(txe_undistort(job->pair[i], job->pair[i], job->rectifiers[i]));
    return TXE_OK;
}

cli_exit stereo_read(bool *more, stereo_job *job) {
    *more = false;
    if (cli_interrupted() || (job->limit && job->frames >= job->limit))
        return CLI_DONE;
    txe_status status = job->cameras[1] ? read_two(job) : read_side_by_side(job);
    /* Ctrl-C also stops the program that feeds us, perhaps in the middle of a frame. */
    if (status == TXE_END || (status == TXE_ERR_DATA && cli_interrupted()))
        return CLI_DONE;
    CLI_TRY(cli_check(job->cli, status));
    *more = true;
    return cli_check(job->cli, rectify(job));
}
