#include "nav/slam.h"

#include <stdlib.h>
#include <string.h>

/* Below this the odometry may have slipped, so the search widens. */
constexpr double WEAK_OVERLAP = 0.4;
constexpr double LEAST_OVERLAP = 0.12;
/* What the wheels' nominal size counts for, beside what is measured. */
constexpr double TRUSTED_METRES = 5.0;
/* The information with which a scan fixes its place along the way. */
constexpr double MEASURABLE = 1000.0;

/* Where a scan was taken, as seen from the last kept one, so that it follows corrections. */
typedef struct {
    int key;
    txe_pose offset;
} step;

txe_slam_opts txe_slam_defaults(void) {
    return (txe_slam_opts){.keep_distance = 0.4, .keep_angle = 0.35, .close_loops = true};
}

txe_status txe_slam_create(txe_slam **out, txe_context *ctx, const txe_slam_opts *opts) {
    if (!out || !ctx)
        return TXE_ERR_ARGUMENT;
    txe_slam_opts chosen = opts ? *opts : txe_slam_defaults();
    *out = nullptr;
    TXE_TRY(txe_check_between(chosen.keep_distance, 0, 10, "keep_distance", txe_error_of(ctx)));
    TXE_TRY(txe_check_between(chosen.keep_angle, 0, M_PI, "keep_angle", txe_error_of(ctx)));
    *out = malloc(sizeof **out);
    if (!*out)
        return txe_fail_memory(ctx);
    **out = (txe_slam){.ctx = ctx, .opts = chosen, .recent.ctx = ctx, .old.ctx = ctx};
    return TXE_OK;
}

static void free_key(const txe_key *key) {
    free((void *)key->scan.ranges);
    free(key->surfels);
}

void txe_slam_destroy(txe_slam *slam) {
    if (!slam)
        return;
    for (int i = 0; i < slam->graph.pose_count; i++)
        free_key(&txe_slam_keys(slam)[i]);
    txe_graph_free(&slam->graph);
    txe_buffer_free(&slam->keys);
    txe_buffer_free(&slam->steps);
    txe_buffer_free(&slam->partners);
    txe_buffer_free(&slam->surfels.buffer);
    txe_buffer_free(&slam->scratch);
    txe_matcher_free(&slam->recent);
    txe_matcher_free(&slam->old);
    txe_patch_free(&slam->surroundings);
    free(slam);
}

bool txe_slam_pose(txe_pose *out, const txe_slam *slam, int index) {
    if (index < 0 || index >= slam->step_count)
        return false;
    step taken = ((const step *)slam->steps.data)[index];
    *out = txe_pose_compose(txe_graph_poses(&slam->graph)[taken.key], taken.offset);
    return true;
}

txe_slam_counts txe_slam_count(const txe_slam *slam) {
    return (txe_slam_counts){slam->step_count, slam->graph.pose_count, slam->loops};
}

txe_status txe_slam_gather(txe_patch *patch, const txe_slam *slam, txe_pose centre, int first,
                           int last) {
    txe_error *error = txe_error_of(slam->ctx);
    TXE_TRY(txe_patch_begin(patch, centre, error));
    for (int i = txe_max(first, 0); i <= last; i++) {
        const txe_key *key = &txe_slam_keys(slam)[i];
        TXE_TRY(txe_patch_add(patch, key->surfels, key->surfel_count,
                              txe_graph_poses(&slam->graph)[i], error));
    }
    return TXE_OK;
}

static txe_status match_within(txe_alignment *out, txe_slam *slam, txe_prior prior,
                               txe_window window) {
    txe_match match;
    TXE_TRY(txe_matcher_search(&match, &slam->recent, &slam->surfels, window));
    *out = txe_patch_align(&slam->recent.patch, &slam->surfels, match.pose, prior);
    return TXE_OK;
}

/* Matches the scan to the recent ones, around where the odometry puts it. */
static txe_status follow(txe_alignment *out, txe_slam *slam, txe_pose odometry) {
    txe_pose motion = txe_pose_between(slam->odometry, odometry), before = {};
    txe_slam_pose(&before, slam, slam->step_count - 1);
    double scale = (TRUSTED_METRES + slam->true_metres) / (TRUSTED_METRES + slam->wheel_metres);
    motion = (txe_pose){scale * motion.x, scale * motion.y, motion.yaw};
    txe_pose guess = txe_pose_compose(before, motion);
    if (!slam->recent_is_ready) {
        int newest = slam->graph.pose_count - 1;
        TXE_TRY(txe_slam_gather(&slam->recent.patch, slam, guess, newest - TXE_RECENT_KEYS + 1,
                                newest));
        TXE_TRY(txe_matcher_prepare(&slam->recent));
        slam->recent_is_ready = true;
    }
    double moved = txe_pose_length(motion), turned = fabs(motion.yaw);
    txe_prior prior = {guess, 0.02 + 0.06 * moved + 0.06 * turned, 0.05 + 0.1 * (moved + turned)};
    txe_window usual = {guess, 0.25 + 0.25 * moved, 0.17 + 0.15 * moved + 0.25 * turned};
    TXE_TRY(match_within(out, slam, prior, usual));

    if (out->overlap < WEAK_OVERLAP) {
        txe_alignment wider;
        TXE_TRY(
            match_within(&wider, slam, (txe_prior){guess, 0.3, 0.5}, (txe_window){guess, 1.2, 1}));
        if (wider.overlap > out->overlap + 0.25)
            *out = wider;
    }
    if (out->overlap < LEAST_OVERLAP)
        *out = (txe_alignment){.pose = guess};
    return TXE_OK;
}

static void *duplicate(const void *bytes, size_t size) {
    void *copy = malloc(size + 1);
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

/* Worn or soft wheels would stretch every bare corridor, so their size is learnt elsewhere. */
static void calibrate(txe_slam *slam, txe_pose told, txe_pose measured, txe_mat3 information) {
    if (information.at[0][0] > MEASURABLE && fabs(told.x) > 0.2 && fabs(told.yaw) < 0.3 &&
        fabs(measured.x / told.x - 1) < 0.4) {
        slam->wheel_metres += fabs(told.x);
        slam->true_metres += fabs(measured.x);
    }
}

static txe_status keep(txe_slam *slam, const txe_scan *scan, txe_pose odometry,
                       txe_alignment found) {
    txe_pose_graph *graph = &slam->graph;
    int index = graph->pose_count;
    TXE_TRY(txe_graph_reserve(graph, 1, 2, txe_error_of(slam->ctx)));
    TXE_TRY(
        txe_buffer_reserve(&slam->keys, (index + 1) * sizeof(txe_key), txe_error_of(slam->ctx)));
    txe_key key = {*scan, .surfel_count = slam->surfels.count};
    key.scan.ranges = duplicate(scan->ranges, scan->count * sizeof(float));
    key.surfels = duplicate(slam->surfels.buffer.data, key.surfel_count * sizeof(txe_surfel));
    if (!key.scan.ranges || !key.surfels) {
        free_key(&key);
        return txe_fail_memory(slam->ctx);
    }
    txe_slam_keys(slam)[index] = key;
    txe_graph_add_pose(graph, found.pose);
    slam->recent_is_ready = false;
    if (index > 0) {
        txe_pose measured = txe_pose_between(txe_graph_poses(graph)[index - 1], found.pose);
        calibrate(slam, txe_pose_between(slam->kept_odometry, odometry), measured,
                  found.information);
        txe_mat3_add(&found.information, 1, txe_mat3_information(0.1, 0.1)); /* The odometry's. */
        txe_graph_add_edge(graph, (txe_edge){index - 1, index, measured, found.information, false});
    }
    slam->kept_odometry = odometry;
    return TXE_OK;
}

/* A robot that stands still keeps a scan only if the last kept one saw next to nothing. */
static bool is_worth_keeping(const txe_slam *slam, txe_pose offset) {
    const txe_key *last = &txe_slam_keys(slam)[slam->graph.pose_count - 1];
    return txe_pose_length(offset) >= slam->opts.keep_distance ||
           fabs(offset.yaw) >= slam->opts.keep_angle ||
           slam->surfels.count > 4 * last->surfel_count;
}

txe_status txe_slam_add(txe_pose *pose, txe_slam *slam, const txe_scan *scan, txe_pose odometry) {
    if (!slam)
        return TXE_ERR_ARGUMENT;
    txe_error *error = txe_error_of(slam->ctx);
    TXE_TRY(txe_check_scan(scan, error));
    TXE_TRY(txe_check_pose(odometry, "the odometry", error));
    TXE_TRY(txe_buffer_reserve(&slam->steps, (slam->step_count + 1) * sizeof(step), error));
    TXE_TRY(txe_surfels_from_scan(&slam->surfels, scan, &slam->scratch, error));

    txe_alignment found = {.pose = odometry};
    step taken = {.key = slam->graph.pose_count - 1};
    if (slam->step_count) {
        TXE_TRY(follow(&found, slam, odometry));
        taken.offset = txe_pose_between(txe_graph_poses(&slam->graph)[taken.key], found.pose);
    }
    bool kept = !slam->step_count || is_worth_keeping(slam, taken.offset);
    if (kept) {
        TXE_TRY(keep(slam, scan, odometry, found));
        taken = (step){.key = taken.key + 1};
    }
    ((step *)slam->steps.data)[slam->step_count++] = taken;
    slam->odometry = odometry;
    if (kept && slam->opts.close_loops)
        TXE_TRY(txe_slam_close_loop(slam));
    if (pose)
        txe_slam_pose(pose, slam, slam->step_count - 1);
    return TXE_OK;
}

txe_status txe_slam_settle(txe_slam *slam, int first_free) {
    slam->recent_is_ready = false;
    TXE_TRY(txe_graph_optimize(&slam->graph, first_free, slam->first_new_edge,
                               txe_error_of(slam->ctx)));
    slam->first_new_edge = slam->graph.edge_count;
    return TXE_OK;
}

txe_status txe_slam_optimize(txe_slam *slam) {
    return slam ? txe_slam_settle(slam, 1) : TXE_ERR_ARGUMENT;
}

txe_status txe_slam_draw(txe_gridmap *map, txe_slam *slam) {
    if (!map)
        return TXE_ERR_ARGUMENT;
    TXE_TRY(txe_slam_optimize(slam));
    txe_gridmap_clear(map);
    for (int i = 0; i < slam->graph.pose_count; i++)
        TXE_TRY(
            txe_gridmap_add(map, &txe_slam_keys(slam)[i].scan, txe_graph_poses(&slam->graph)[i]));
    return TXE_OK;
}
