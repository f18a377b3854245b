/* What following the robot (slam.c) and closing loops (loops.c) share. */
#ifndef TXE_NAV_SLAM_H
#define TXE_NAV_SLAM_H

#include <texeleye/slam.h>

#include "nav/matcher.h"
#include "nav/pose_graph.h"

enum {
    TXE_RECENT_KEYS = 16 /* A new scan is matched to this many of the kept ones. */
};

/* A kept scan. Its pose is the one with the same index in the graph. */
typedef struct {
    txe_scan scan; /* Owns its ranges. */
    txe_surfel *surfels;
    int surfel_count;
    double way; /* The shortest through the graph to the newest, less `way_since`. */
} txe_key;

/* A match to older scans that would move the map, and so waits for others to agree. */
typedef struct {
    txe_edge edge;
    int votes;
} txe_suspected_loop;

struct txe_slam {
    txe_context *ctx;
    txe_slam_opts opts;
    txe_pose_graph graph;
    txe_buffer keys, steps;
    int step_count;
    txe_pose odometry, kept_odometry; /* At the last scan, and at the last kept one. */
    double wheel_metres, true_metres; /* Driven where scans could measure it. */

    txe_surfels surfels; /* Of the scan at hand. */
    txe_buffer scratch;
    txe_matcher recent, old;
    bool recent_is_ready;

    txe_patch surroundings; /* The last few kept scans, which are looked for among the old. */
    txe_suspected_loop suspected;
    int loops;
    double way_since; /* Driven since the ways were measured. */
    int keys_since_ways;
    txe_buffer partners; /* The indices of the kept scans that repeat no older one. */
    int partner_count;
    int first_new_edge; /* Those before it have been optimized. */
};

static inline txe_key *txe_slam_keys(const txe_slam *slam) {
    return slam->keys.data;
}

/* Fills the patch with the kept scans from `first` to `last`. */
txe_status txe_slam_gather(txe_patch *patch, const txe_slam *slam, txe_pose centre, int first,
                           int last);

/* Optimizes the kept scans from this one on. */
txe_status txe_slam_settle(txe_slam *slam, int first_free);

/* Tries to tie the newest kept scan to an old one. The graph has room for the edge. */
txe_status txe_slam_close_loop(txe_slam *slam);

#endif
