/* What the files of `texeleye stereo` share. */
#ifndef TXE_CLI_STEREO_H
#define TXE_CLI_STEREO_H

#include <texeleye/stereo.h>

#include "cli/output.h"

typedef enum {
    STEREO_SHOW_DISPARITY,
    STEREO_SHOW_COLOUR,
    STEREO_SHOW_CONFIDENCE,
    STEREO_SHOW_DEPTH,
} stereo_show;

typedef enum {
    STEREO_TO_FRAMES, /* Whatever cli_output takes, or nothing. */
    STEREO_TO_PFM,
    STEREO_TO_PLY,
} stereo_sink;

/* Pairs of things are left, then right. */
typedef struct {
    cli *cli;
    txe_stereo_opts opts;
    txe_stereo_point point;
    int limit, frames;

    txe_camera *cameras[2]; /* A side-by-side input is the first alone. */
    txe_calibration calibrations[2];
    txe_undistorter *rectifiers[2];
    txe_stereo_rig rig; /* Its baseline is 0 if there is none. */
    txe_image *pair[2], *disparity, *shown;

    int show; /* A stereo_show. */
    stereo_sink sink;
    cli_output output;
    txe_stereo_beliefs beliefs;
} stereo_job;

/* stereo_input.c. After reading, the pair is rectified and the rig is known. */
cli_exit stereo_check_input(stereo_job *job);
cli_exit stereo_open_input(stereo_job *job);
cli_exit stereo_read(bool *more, stereo_job *job);

/* stereo_output.c */
cli_exit stereo_check_output(stereo_job *job);
cli_exit stereo_open_output(stereo_job *job);
cli_exit stereo_write_frame(stereo_job *job);
cli_exit stereo_write_last(stereo_job *job); /* To a .pfm or a .ply. */

/* stereo_probe.c */
cli_exit stereo_check_probe(stereo_job *job);
cli_exit stereo_add_probe(cJSON *line, stereo_job *job);
void stereo_plot(FILE *file, const stereo_job *job);

#endif
