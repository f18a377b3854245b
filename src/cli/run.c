/* texeleye run: frames from an input, through a pipeline, to an output. */
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <texeleye/kernel.h>

#include "cli/input.h"
#include "cli/output.h"
#include "cli/stats.h"

enum {
    SCENE_FRAMES = 90,
    REPEAT_MS = 250,
    MAX_QUEUED_FRAMES = 32,
    LONE_PICTURE_RUNS = 3
};

typedef struct {
    cli *cli;
    int limit; /* Of frames; 0 for none. */
    txe_pipeline *pipeline;
    txe_camera *camera;
    txe_image *frame, *result;
    cli_output output;
    cli_stats stats;
    cJSON *line; /* The last frame's, until that frame has been written. */
} job;

static bool names_scene(const cli *cli) {
    return strcmp(cli->arguments[0], "test:") == 0;
}

static cli_exit start(job *job) {
    cli *cli = job->cli;
    txe_camera_opts opts;
    CLI_TRY(cli_input_options(&opts, cli));
    CLI_TRY(cli_int(&job->limit, cli, "frames", 1, INT_MAX));
    if (names_scene(cli) && !job->limit && (cli_output_is_screen(cli) || cli_flag(cli, "watch")))
        opts.keep = TXE_KEEP_NEWEST;
    if (names_scene(cli) && !job->limit && opts.keep != TXE_KEEP_NEWEST)
        job->limit = SCENE_FRAMES;
    const char *output = cli_text(cli, "output");
    if (output && strcmp(output, "-") == 0 && isatty(STDOUT_FILENO))
        return cli_usage(cli, "-o - writes video, so pipe it to a player, as in '| ffplay -'");

    CLI_TRY(cli_open_gpu(cli));
    CLI_TRY(cli_check(cli, txe_kernels_watch(cli->gpu, cli_flag(cli, "watch"))));
    CLI_TRY(cli_check(cli, txe_pipeline_create(&job->pipeline, cli->gpu, cli->arguments[1])));
    job->frame = txe_image_create(cli->gpu);
    job->result = txe_image_create(cli->gpu);
    if (!job->frame || !job->result)
        return cli_fail("out of memory");
    opts.grey = txe_pipeline_wants_grey(job->pipeline);
    return cli_input_open(&job->camera, cli, cli->arguments[0], &opts);
}

static cli_exit emit_line(job *job) {
    cJSON *line = job->line;
    job->line = nullptr;
    return line ? cli_emit(job->cli, line) : CLI_DONE;
}

/* Ends the overlap: the last frame goes out, and then its results. */
static cli_exit drain(job *job) {
    CLI_TRY(cli_output_flush(&job->output));
    return emit_line(job);
}

static cli_exit make_line(job *job) {
    job->line = cJSON_CreateObject();
    if (!cJSON_AddNumberToObject(job->line, "frame", (double)job->stats.frames))
        return cli_fail("out of memory");
    if (txe_camera_query(job->camera).live)
        cJSON_AddNumberToObject(job->line, "time", txe_camera_frame(job->camera).time);
    cli_add_results(job->line, job->pipeline);
    return CLI_DONE;
}

static cli_exit run_pipeline(job *job, bool timed) {
    txe_pipeline_set_timing(job->pipeline, timed);
    return cli_check(job->cli, txe_pipeline_run(job->result, job->frame, job->pipeline));
}

static cli_exit run_and_write(job *job) {
    CLI_TRY(run_pipeline(job, false));
    return cli_output_write(&job->output, job->result);
}

/* Nothing overlaps, so that each step has a time of its own. */
static cli_exit run_and_write_timed(job *job) {
    cli_stats *stats = &job->stats;
    CLI_TRY(cli_check(job->cli, txe_finish(job->cli->gpu)));
    stats->input_seconds += cli_stats_lap(stats);
    CLI_TRY(drain(job));
    CLI_TRY(run_pipeline(job, true));
    cli_stats_lap(stats);
    CLI_TRY(cli_output_write(&job->output, job->result));
    CLI_TRY(cli_output_flush(&job->output));
    stats->output_seconds += cli_stats_lap(stats);
    stats->samples++;
    return CLI_DONE;
}

static cli_exit process(job *job) {
    cli *cli = job->cli;
    bool first = job->stats.frames == 0, live = txe_camera_query(job->camera).live;
    bool timed = cli_flag(cli, "stats") && cli_stats_samples(&job->stats);
    CLI_TRY(timed ? run_and_write_timed(job) : run_and_write(job));
    CLI_TRY(emit_line(job));
    CLI_TRY(make_line(job));
    if (live || !job->output.recorder)
        CLI_TRY(drain(job));
    /* Where nothing is read back, the CPU could run ahead of the GPU without bound. */
    if (live || job->stats.frames % MAX_QUEUED_FRAMES == 0)
        CLI_TRY(cli_check(cli, txe_finish(cli->gpu)));
    if (first && cli_flag(cli, "explain"))
        cli_explain_end(cli);
    cli_stats_count(&job->stats);
    return CLI_DONE;
}

/* A picture is run again and again while someone is looking at it. */
static bool repeats(const job *job) {
    return txe_camera_query(job->camera).still &&
           (cli_flag(job->cli, "watch") || job->output.display);
}

/* A frame that is ready is queued behind the last. If there is none, the last is not held up. */
static cli_exit next_frame(bool *more, job *job) {
    *more = !cli_interrupted() && (!job->limit || job->stats.frames < job->limit);
    txe_status status = *more ? txe_camera_read(job->frame, job->camera, 0) : TXE_END;
    if (status != TXE_OK)
        CLI_TRY(drain(job));
    if (*more && status == TXE_END && repeats(job)) {
        cli_sleep(REPEAT_MS);
        return CLI_DONE;
    }
    status = cli_input_resume(job->frame, job->camera, job->cli, status);
    /* Ctrl-C also stops the program that feeds us, perhaps in the middle of a frame. */
    bool ended = status == TXE_END || (status == TXE_ERR_DATA && cli_interrupted());
    *more = status == TXE_OK;
    return ended ? CLI_DONE : cli_check(job->cli, status);
}

static cli_exit print_stats(job *job) {
    for (; job->stats.frames == 1 && job->stats.timed < LONE_PICTURE_RUNS; job->stats.timed++)
        CLI_TRY(run_pipeline(job, true));
    cli_stats_print(&job->stats, job->camera, job->pipeline);
    return CLI_DONE;
}

static bool writes_over_input(const cli *cli) {
    const char *input = cli->arguments[0], *output = cli_text(cli, "output");
    struct stat in, out;
    return output && stat(strcmp(input, "-") == 0 ? "/dev/stdin" : input, &in) == 0 &&
           stat(output, &out) == 0 && in.st_dev == out.st_dev && in.st_ino == out.st_ino;
}

/* The output is opened after the first frame, because only then is a stream's rate known. */
static cli_exit open_output(job *job) {
    txe_recorder_opts opts = txe_recorder_defaults();
    opts.fps = txe_camera_query(job->camera).fps;
    opts.rewrite = cli_flag(job->cli, "watch");
    CLI_TRY(cli_output_open(&job->output, job->cli, &opts));
    job->output.precious = txe_camera_fd(job->camera) >= 0;
    return CLI_DONE;
}

static cli_exit run_frames(job *job) {
    cli *cli = job->cli;
    cli_catch_signals();
    if (cli_flag(cli, "explain"))
        cli_explain_begin(cli);
    bool more;
    CLI_TRY(next_frame(&more, job));
    if (!more)
        return cli_fail("%s", cli_interrupted() ? "stopped before the first frame"
                                                : "the input has no frames");
    CLI_TRY(open_output(job));
    while (more) {
        CLI_TRY(process(job));
        CLI_TRY(next_frame(&more, job));
    }
    CLI_TRY(cli_check(cli, txe_finish(cli->gpu)));
    if (cli_interrupted() && writes_over_input(cli))
        return cli_fail("interrupted, so the input is not replaced with a part of itself");
    return cli_flag(cli, "stats") ? print_stats(job) : CLI_DONE;
}

static cli_exit run(cli *cli) {
    job job = {.cli = cli, .output.cli = cli};
    cli_exit result = start(&job);
    if (result == CLI_DONE)
        result = run_frames(&job);
    result = cli_output_close(&job.output, result);
    cJSON_Delete(job.line);
    txe_camera_close(job.camera);
    txe_image_destroy(job.frame);
    txe_image_destroy(job.result);
    txe_pipeline_destroy(job.pipeline);
    return result;
}

static const cli_option options[] = {
    CLI_OUTPUT_OPTION,
    {"frames", "N", "stop after this many frames", 0},
    {"size", "WxH", "the size of raw frames or test:, or the one to ask a camera for", 0},
    {"format", "NAME", "likewise the format: yuv420, nv12, yuyv, grey, rgb24, mjpeg and more", 0},
    {"fps", "N", "the input's rate, or the one to ask a camera for", 0},
    {"stride", "N", "bytes from one row of a raw frame to the next", 0},
    {"range", "limited|full", "whether the input's black and white are 16 and 235, or 0 and 255",
     0},
    {"matrix", "601|709", "the colour matrix of YUV input", 0},
    {"live", nullptr, "take only the newest frame, and give its time", 0},
    {"control", "NAME=VALUE", "set exposure, gain or another camera control; may be repeated", 0},
    {"watch", nullptr, "reload shader files when they are edited, and run until Ctrl-C", 0},
    {"stats", nullptr, "show frames a second, CPU time and the time in each stage", 0},
    {"explain", nullptr, "list the first frame's passes and the texture memory", 0},
    {},
};

const cli_command cli_command_run = {
    .name = "run",
    .arguments = "INPUT PIPELINE",
    .summary = "Run a pipeline on a picture, a video or a camera",
    .details =
        "INPUT is a PNG, JPEG or PNM picture, a .y4m or .mjpeg file, /dev/videoN, test: for a\n"
        "built-in scene, or - for Y4M, MJPEG or raw frames on standard input.\n"
        "PIPELINE is stages joined by commas, each name:option=value. 'texeleye ops' lists them.\n"
        "Each frame gives a line of JSON with what the stages measured. Ctrl-C ends a recording.\n"
        "\n"
        "Examples:\n"
        "  texeleye run photo.jpg gray,gaussian:size=5,canny -o edges.png\n"
        "  texeleye run /dev/video0 gray,sobel --size 640x480 -o kms:\n"
        "  texeleye run test: gray,sobel --live -o - | ffplay -\n"
        "  ffmpeg -i street.mp4 -f yuv4mpegpipe - | texeleye run - gray,canny,lines\n"
        "  rpicam-vid -t 0 -n --codec yuv420 --width 640 --height 480 --flush -o - |\n"
        "      texeleye run - gray,corners --size 640x480 --format yuv420 --range full --live\n",
    .least_arguments = 2,
    .most_arguments = 2,
    .options = options,
    .run = run,
};
