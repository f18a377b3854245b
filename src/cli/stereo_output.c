/* The output of `texeleye stereo`. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/stereo.h"
#include "io/output.h"
#include "io/picture.h"

static const txe_word shows[] = {
    {"disparity", STEREO_SHOW_DISPARITY},
    {"colour", STEREO_SHOW_COLOUR},
    {"confidence", STEREO_SHOW_CONFIDENCE},
    {"depth", STEREO_SHOW_DEPTH},
    {},
};

static cli_exit check_numbers(const stereo_job *job, const char *name) {
    const cli *cli = job->cli;
    bool in_metres = job->sink == STEREO_TO_PLY || job->show == STEREO_SHOW_DEPTH;
    if (job->show == STEREO_SHOW_COLOUR || job->show == STEREO_SHOW_CONFIDENCE)
        return cli_usage(cli, "--show %s makes a picture; write it to a .png",
                         cli_text(cli, "show"));
    if (strstr(name, "%0") || strstr(name, "%d"))
        return cli_usage(cli, "a .pfm or a .ply holds the last frame; for a series write .png");
    if (in_metres && job->rig.baseline == 0 && !cli_text(cli, "calibration"))
        return cli_usage(cli, "metres need --calibration, or --focal and --baseline");
    return CLI_DONE;
}

cli_exit stereo_check_output(stereo_job *job) {
    const cli *cli = job->cli;
    const char *name = cli_text(cli, "output") ? cli_text(cli, "output") : "";
    bool piped = strcmp(name, "-") == 0;
    if (piped && isatty(STDOUT_FILENO))
        return cli_usage(cli, "-o - writes video, so pipe it to a player, as in '| ffplay -'");
    if (piped || cli_output_is_screen(cli) || txe_has_extension(name, "y4m jpg jpeg"))
        job->show = STEREO_SHOW_COLOUR;
    CLI_TRY(cli_choice(&job->show, cli, "show", shows));

    job->sink = txe_has_extension(name, "pfm")   ? STEREO_TO_PFM
                : txe_has_extension(name, "ply") ? STEREO_TO_PLY
                                                 : STEREO_TO_FRAMES;
    if (job->sink != STEREO_TO_FRAMES)
        return check_numbers(job, name);
    if (job->show == STEREO_SHOW_DEPTH)
        return cli_usage(cli, "--show depth gives metres as floats; write them to a .pfm");
    return CLI_DONE;
}

cli_exit stereo_open_output(stereo_job *job) {
    if (job->sink != STEREO_TO_FRAMES)
        return CLI_DONE;
    txe_recorder_opts opts = txe_recorder_defaults();
    opts.fps = txe_camera_query(job->cameras[0]).fps;
    CLI_TRY(cli_output_open(&job->output, job->cli, &opts));
    job->output.precious = txe_camera_fd(job->cameras[0]) >= 0;
    return CLI_DONE;
}

cli_exit stereo_write_frame(stereo_job *job) {
    /* The cloud's colours must outlast a further frame that gets no partner. */
    if (job->sink == STEREO_TO_PLY)
        return cli_check(job->cli, txe_copy(job->shown, job->pair[0]));
    if (job->show == STEREO_SHOW_COLOUR)
        CLI_TRY(cli_check(job->cli, txe_disparity_colours(job->shown, job->disparity, &job->opts)));
    CLI_TRY(cli_output_write(&job->output,
                             job->show == STEREO_SHOW_DISPARITY ? job->disparity : job->shown));
    return cli_output_flush(&job->output);
}

static txe_status read_disparities(float *values, uint16_t *stored, const txe_image *disparity) {
    txe_view view = txe_view_of(stored, TXE_LAYOUT_GREY16, txe_image_width(disparity),
                                txe_image_height(disparity), 0);
    TXE_TRY(txe_download(&view, disparity));
    for (size_t i = 0; i < (size_t)view.width * view.height; i++)
        values[i] = stored[i] ? (float)stored[i] / TXE_DISPARITY_SCALE : NAN;
    return TXE_OK;
}

static cli_exit save_pfm(float *values, uint16_t *stored, const stereo_job *job) {
    int width = txe_image_width(job->disparity), height = txe_image_height(job->disparity);
    CLI_TRY(cli_check(job->cli, job->show == STEREO_SHOW_DEPTH
                                    ? txe_stereo_depth(values, job->disparity, 0, height, &job->rig)
                                    : read_disparities(values, stored, job->disparity)));
    /* Middlebury's tools take infinity for unknown. */
    for (size_t i = 0; i < (size_t)width * height; i++)
        values[i] = isnan(values[i]) ? INFINITY : values[i];
    txe_error error;
    if (txe_pfm_save(cli_text(job->cli, "output"), values, width, height, &error) != TXE_OK)
        return cli_fail("%s", error.message);
    return CLI_DONE;
}

cli_exit stereo_write_last(stereo_job *job) {
    if (job->sink == STEREO_TO_FRAMES)
        return CLI_DONE;
    if (job->sink == STEREO_TO_PLY)
        return cli_check(job->cli, txe_cloud_save(cli_text(job->cli, "output"), job->disparity,
                                                  job->shown, &job->rig));
    size_t count = (size_t)txe_image_width(job->disparity) * txe_image_height(job->disparity);
    float *values = calloc(count, sizeof *values);
    uint16_t *stored = calloc(count, sizeof *stored);
    cli_exit result = values && stored ? save_pfm(values, stored, job) : cli_fail("out of memory");
    free(values);
    free(stored);
    return result;
}
