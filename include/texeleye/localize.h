/* Finds the robot on a known map, with a particle filter that is weighted on the GPU. It needs no
 * start, and recovers if the robot is carried away. */
#ifndef TEXELEYE_LOCALIZE_H
#define TEXELEYE_LOCALIZE_H

#include <texeleye/grid.h>

TXE_BEGIN_API

#define TXE_LEAST_PARTICLES 256
#define TXE_MOST_PARTICLES (1 << 18)

typedef struct txe_localizer txe_localizer;

typedef struct {
    int particles;
    double range_noise;  /* How far a reading may lie from its wall: a deviation, in metres. */
    double motion_noise; /* The odometry's deviation for each metre or radian of motion. */
    uint64_t seed;       /* The same seed and input give the same estimates on the same GPU. */
} txe_localizer_opts;

typedef struct {
    txe_pose pose;
    double covariance[9]; /* Of x, y and yaw, row after row. */
    double fit;           /* The share of the readings that end at a wall, from 0 to 1. */
    bool jumped;          /* The pose comes from a search of the whole map, not from the last. */
} txe_estimate;

/* The localizer keeps what it needs of the grid. */
txe_localizer_opts txe_localizer_defaults(void);
txe_status txe_localizer_create(txe_localizer **out, txe_context *ctx, const txe_grid *grid,
                                const txe_localizer_opts *opts);
void txe_localizer_destroy(txe_localizer *localizer);

/* Says roughly where the next scan is taken; NULL forgets where the robot is. */
txe_status txe_localizer_start(txe_localizer *localizer, const txe_pose *pose);

/* Takes the next scan, and waits for the estimate. */
txe_status txe_localizer_update(txe_estimate *out, txe_localizer *localizer, const txe_scan *scan,
                                txe_pose odometry);

TXE_END_API
#endif
