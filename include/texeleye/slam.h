/* Finds where scans were taken from odometry and the scans alone: each is matched to those before
 * it, and to older ones when the robot comes back, which corrects the whole way. The frame is that
 * of the first odometry pose. */
#ifndef TEXELEYE_SLAM_H
#define TEXELEYE_SLAM_H

#include <texeleye/gridmap.h>

TXE_BEGIN_API

typedef struct txe_slam txe_slam;

typedef struct {
    /* A scan is kept once the robot has moved this many metres, or turned this many radians. */
    double keep_distance, keep_angle;
    bool close_loops;
} txe_slam_opts;

txe_slam_opts txe_slam_defaults(void);
txe_status txe_slam_create(txe_slam **out, txe_context *ctx, const txe_slam_opts *opts);
void txe_slam_destroy(txe_slam *slam);

/* Takes the next scan, and sets *pose, if given, to where the robot is now. */
txe_status txe_slam_add(txe_pose *pose, txe_slam *slam, const txe_scan *scan, txe_pose odometry);

/* Settles the small corrections that adding scans has put off. More scans may follow. */
txe_status txe_slam_optimize(txe_slam *slam);

/* The present estimate for each scan so far, counted from 0. False past the last. */
bool txe_slam_pose(txe_pose *out, const txe_slam *slam, int index);

/* Optimizes, clears the map, and draws the kept scans into it. */
txe_status txe_slam_draw(txe_gridmap *map, txe_slam *slam);

typedef struct {
    int scans, kept_scans;
    int loops; /* Matches to older scans. */
} txe_slam_counts;

txe_slam_counts txe_slam_count(const txe_slam *slam);

TXE_END_API
#endif
