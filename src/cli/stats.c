#include "cli/stats.h"

#include <inttypes.h>

enum {
    SAMPLE_EVERY = 32
};

/* Of all threads, the driver's among them. */
static double cpu_seconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

bool cli_stats_samples(const cli_stats *stats) {
    return stats->frames % SAMPLE_EVERY == 1;
}

double cli_stats_lap(cli_stats *stats) {
    double before = stats->mark;
    stats->mark = txe_seconds();
    return stats->mark - before;
}

void cli_stats_count(cli_stats *stats) {
    cli_stats_lap(stats);
    if (stats->frames++ == 0) {
        stats->start = txe_seconds();
        stats->cpu_start = cpu_seconds();
    } else {
        stats->timed++;
    }
}

static void print_step(const char *name, double seconds, const char *note) {
    fprintf(stderr, "  %-14s %9.3f ms%s\n", name, 1000 * seconds, note);
}

void cli_stats_print(const cli_stats *stats, const txe_camera *camera,
                     const txe_pipeline *pipeline) {
    double timed = (double)stats->timed;
    double seconds = txe_seconds() - stats->start, cpu = cpu_seconds() - stats->cpu_start;
    txe_camera_info info = txe_camera_query(camera);
    fprintf(stderr, "%" PRId64 " frame%s of %dx%d", stats->frames, stats->frames == 1 ? "" : "s",
            info.width, info.height);
    if (info.live)
        fprintf(stderr, " (%" PRIu64 " dropped)", txe_camera_frame(camera).dropped);
    fprintf(stderr, ": %.1f frames a second (fps), %.3f ms a frame, %.3f ms of CPU time a frame\n",
            timed / seconds, 1000 * seconds / timed, 1000 * cpu / timed);
    if (stats->samples)
        print_step("(input)", stats->input_seconds / (double)stats->samples,
                   info.live ? ", with the wait for the frame" : "");
    txe_stage_time stage;
    for (int i = 0; txe_pipeline_stage_time(&stage, pipeline, i); i++) {
        if (stage.fused)
            fprintf(stderr, "  %-14s   in the pass before\n", stage.name);
        else
            print_step(stage.name, stage.seconds, "");
    }
    if (stats->samples)
        print_step("(output)", stats->output_seconds / (double)stats->samples, "");
}
