/* texeleye stereo: disparities, depths and point clouds from two views. */
#include "cli/stereo.h"

#include <limits.h>

#include "io/output.h"

/* What --sparse stands for. */
enum {
    SPARSE_CONFIDENCE = 32,
    SPARSE_SPECKLE_SIZE = 100
};

static cli_exit read_options(txe_stereo_opts *opts, const cli *cli) {
    *opts = cli_flag(cli, "fast") ? txe_stereo_fast() : txe_stereo_defaults();
    opts->subpixel = !cli_flag(cli, "whole-pixels");
    if (cli_flag(cli, "sparse")) {
        opts->min_confidence = SPARSE_CONFIDENCE;
        opts->speckle_size = SPARSE_SPECKLE_SIZE;
    }
    const struct {
        const char *name;
        int *value;
    } numbers[] = {
        {"disparities", &opts->disparities},
        {"min-disparity", &opts->min_disparity},
        {"levels", &opts->levels},
        {"iterations", &opts->iterations},
        {"coarse-iterations", &opts->coarse_iterations},
        {"step-penalty", &opts->step_penalty},
        {"jump-penalty", &opts->jump_penalty},
        {"min-confidence", &opts->min_confidence},
        {"speckle-size", &opts->speckle_size},
        {"max-megabytes", &opts->max_megabytes},
    };
    for (int i = 0; i < TXE_COUNT(numbers); i++)
        CLI_TRY(cli_int(numbers[i].value, cli, numbers[i].name, INT_MIN, INT_MAX));

    /* The library knows the ranges, and checks them for an image of any size. */
    size_t bytes;
    if (txe_stereo_memory(&bytes, cli->gpu, 1, 1, opts) == TXE_ERR_ARGUMENT)
        return cli_usage(cli, "%s", txe_message(cli->gpu));
    return CLI_DONE;
}

static cli_exit start(stereo_job *job) {
    cli *cli = job->cli;
    CLI_TRY(cli_int(&job->limit, cli, "frames", 1, INT_MAX));
    CLI_TRY(stereo_check_input(job));
    CLI_TRY(stereo_check_output(job));
    CLI_TRY(cli_open_gpu(cli));
    CLI_TRY(read_options(&job->opts, cli));
    CLI_TRY(stereo_check_probe(job));
    txe_image **images[] = {&job->pair[0], &job->pair[1], &job->disparity, &job->shown};
    for (int i = 0; i < TXE_COUNT(images); i++) {
        *images[i] = txe_image_create(cli->gpu);
        if (!*images[i])
            return cli_fail("out of memory");
    }
    return stereo_open_input(job);
}

static cli_exit describe(cJSON *line, const stereo_job *job) {
    int width = txe_image_width(job->pair[0]), height = txe_image_height(job->pair[0]);
    size_t bytes;
    CLI_TRY(
        cli_check(job->cli, txe_stereo_memory(&bytes, job->cli->gpu, width, height, &job->opts)));
    bool added = cJSON_AddNumberToObject(line, "frame", job->frames) &&
                 cJSON_AddNumberToObject(line, "width", width) &&
                 cJSON_AddNumberToObject(line, "height", height) &&
                 cJSON_AddNumberToObject(line, "texture_bytes", (double)bytes);
    if (added && txe_camera_query(job->cameras[0]).live)
        added = cJSON_AddNumberToObject(line, "time", txe_camera_frame(job->cameras[0]).time);
    return added ? CLI_DONE : cli_fail("out of memory");
}

static cli_exit match(cJSON *line, stereo_job *job) {
    cli *cli = job->cli;
    bool explain = job->frames == 0 && cli_flag(cli, "explain");
    if (cli_text(cli, "probe"))
        CLI_TRY(stereo_add_probe(line, job));
    if (explain)
        cli_explain_begin(cli);
    txe_image *confidence = job->show == STEREO_SHOW_CONFIDENCE ? job->shown : nullptr;
    CLI_TRY(cli_check(
        cli, txe_stereo(job->disparity, confidence, job->pair[0], job->pair[1], &job->opts)));
    CLI_TRY(stereo_write_frame(job));
    CLI_TRY(cli_check(cli, txe_finish(cli->gpu)));
    if (explain)
        cli_explain_end(cli);
    return CLI_DONE;
}

static cli_exit process(stereo_job *job) {
    cJSON *line = cJSON_CreateObject();
    cli_exit result = describe(line, job);
    if (result == CLI_DONE && !cli_flag(job->cli, "dry-run"))
        result = match(line, job);
    job->frames++;
    if (result == CLI_DONE)
        return cli_emit(job->cli, line);
    cJSON_Delete(line);
    return result;
}

static cli_exit run_frames(stereo_job *job, txe_output *plot) {
    const char *plot_name = cli_text(job->cli, "plot");
    bool more;
    cli_catch_signals();
    CLI_TRY(stereo_read(&more, job));
    if (!more)
        return cli_fail("%s", cli_interrupted() ? "stopped before the first pair"
                                                : "the input has no frames");
    if (cli_flag(job->cli, "dry-run"))
        return process(job);

    txe_error error;
    if (plot_name && txe_output_open(plot, plot_name, &error) != TXE_OK)
        return cli_fail("%s", error.message);
    CLI_TRY(stereo_open_output(job));
    while (more) {
        CLI_TRY(process(job));
        CLI_TRY(stereo_read(&more, job));
    }
    if (plot_name) {
        stereo_plot(plot->file, job);
        if (txe_output_flush(plot, &error) != TXE_OK)
            return cli_fail("%s", error.message);
    }
    if (txe_camera_query(job->cameras[0]).still)
        cli_output_linger(&job->output);
    return stereo_write_last(job);
}

static cli_exit run(cli *cli) {
    stereo_job job = {.cli = cli, .output.cli = cli};
    txe_output plot = {};
    txe_error error;
    cli_exit result = start(&job);
    if (result == CLI_DONE)
        result = run_frames(&job, &plot);
    result = cli_output_close(&job.output, result);
    txe_status kept = txe_output_close(&plot, result == CLI_DONE ? TXE_OK : TXE_ERR_IO, &error);
    if (result == CLI_DONE && kept != TXE_OK)
        result = cli_fail("%s", error.message);
    for (int i = 0; i < 2; i++) {
        txe_camera_close(job.cameras[i]);
        txe_undistorter_destroy(job.rectifiers[i]);
        txe_image_destroy(job.pair[i]);
    }
    txe_image_destroy(job.disparity);
    txe_image_destroy(job.shown);
    return result;
}

static const cli_option options[] = {
    {"output", "OUTPUT", ".png (%04d for a series), .pfm, .ply, .y4m, - or kms:", 'o'},
    {"show", "WHAT", "what to write: disparity, colour, confidence or depth", 0},
    {"disparities", "N", "how many to try, up to 256 (64)", 0},
    {"min-disparity", "N", "the first of them (0)", 0},
    {"fast", nullptr, "match at half size, for live use and small boards", 0},
    {"sparse", nullptr, "leave doubtful pixels unknown, and remove speckles", 0},
    {"min-confidence", "N", "pixels below this, of 255, are unknown (0; 32 if sparse)", 0},
    {"speckle-size", "N", "patches up to this many pixels are unknown (0; 100 if sparse)", 0},
    {"whole-pixels", nullptr, "round the disparities", 0},
    {"calibration", "LEFT,RIGHT", "rectify with ROS or OpenCV YAML: two files, or one for both", 0},
    {"focal", "PIXELS", "the focal length of a pair that is rectified already", 0},
    {"baseline", "METRES", "and the distance between its cameras", 0},
    {"side-by-side", nullptr, "one input holds both views", 0},
    {"frames", "N", "stop after this many pairs", 0},
    {"size", "WxH", "the size to ask a camera for, or that of raw frames", 0},
    {"format", "NAME", "likewise the format", 0},
    {"fps", "N", "likewise the rate", 0},
    {"stride", "N", "bytes from one row of a raw frame to the next", 0},
    {"range", "limited|full", "the range of YUV input", 0},
    {"matrix", "601|709", "its colour matrix", 0},
    {"live", nullptr, "take only the newest frames of a pipe", 0},
    {"control", "NAME=VALUE", "set a control of both cameras; may be repeated", 0},
    {"probe", "X,Y", "print this pixel's data cost, messages and belief", 0},
    {"level", "N", "the level to probe (0, the finest)", 0},
    {"iteration", "N", "probe after this many of its iterations (all)", 0},
    {"plot", "FILE.svg", "also plot the probe", 0},
    {"levels", "N", "of the pyramid", 0},
    {"iterations", "N", "on the finest level", 0},
    {"coarse-iterations", "N", "each further level has twice as many, up to this", 0},
    {"step-penalty", "N", "between neighbours one disparity apart", 0},
    {"jump-penalty", "N", "between those further apart", 0},
    {"max-megabytes", "N", "refuse a job that needs more (half of the machine's memory)", 0},
    {"dry-run", nullptr, "only print the texture memory that the job needs", 0},
    {"explain", nullptr, "list the first pair's passes", 0},
    {},
};

const cli_command cli_command_stereo = {
    .name = "stereo",
    .arguments = "LEFT RIGHT",
    .summary = "Find disparities, depths or a point cloud from two views",
    .details =
        "LEFT and RIGHT are pictures, videos or cameras, as for 'texeleye run'. Without\n"
        "--calibration they must be rectified already. A .png is 16-bit grey: the disparity\n"
        "times 256, and 0 for unknown. Video, JPEG and the screen get the colour view.\n"
        "\n"
        "Examples:\n"
        "  texeleye stereo left.png right.png --disparities 64 -o disparity.png\n"
        "  texeleye stereo left.png right.png --calibration left.yaml,right.yaml -o cloud.ply\n"
        "  texeleye stereo /dev/video0 /dev/video2 --calibration pair.yml --fast -o kms:\n"
        "  texeleye stereo left.png right.png --probe 120,80 --plot beliefs.svg\n",
    .least_arguments = 1,
    .most_arguments = 2,
    .options = options,
    .run = run,
};
