/* What `run --stats` measures and prints. */
#ifndef TXE_CLI_STATS_H
#define TXE_CLI_STATS_H

#include <texeleye/camera.h>

#include "cli/cli.h"

typedef struct {
    double start, cpu_start; /* At the end of the first frame, which compiles the shaders. */
    int64_t frames;
    int64_t timed; /* Frames since then. A lone picture is run again to have some. */
    double mark;   /* When the last frame or step ended. */
    double input_seconds, output_seconds;
    int64_t samples;
} cli_stats;

/* Whether to time the stages of the next frame, which makes the GPU wait between them. */
bool cli_stats_samples(const cli_stats *stats);

/* The seconds since the last call, or since the last frame was counted. */
double cli_stats_lap(cli_stats *stats);

/* Call it after each frame. */
void cli_stats_count(cli_stats *stats);

/* The GPU must have finished. */
void cli_stats_print(const cli_stats *stats, const txe_camera *camera,
                     const txe_pipeline *pipeline);

#endif
