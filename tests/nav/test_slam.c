#include <texeleye/slam.h>

#include "core/gpu.h"
#include "nav/slam.h"
#include "tests/nav/world.h"

static const robot sparse = {180, 180, 30, .step = 0.6, .drift = 0.06};

static double map_drive(txe_context *ctx, drive taken, bool close_loops) {
    txe_slam_opts opts = txe_slam_defaults();
    txe_slam *slam;
    opts.close_loops = close_loops;
    CHECK_OK(ctx, txe_slam_create(&slam, ctx, &opts));
    for (int i = 0; i < taken.count; i++)
        CHECK_OK(ctx,
                 txe_slam_add(nullptr, slam, &taken.moments[i].scan, taken.moments[i].odometry));
    CHECK_OK(ctx, txe_slam_optimize(slam));
    txe_pose *poses = test_alloc(taken.count * sizeof *poses);
    for (int i = 0; i < taken.count; i++)
        CHECK(txe_slam_pose(&poses[i], slam, i));
    CHECK(!txe_slam_pose(poses, slam, taken.count));
    txe_slam_destroy(slam);
    return drive_error(taken, poses);
}

static void the_defaults_suit_other_buildings_and_sensors(void) {
    test_is_long();
    const robot robots[] = {
        sparse,
        {360, 360, 8, {-0.1, 0, M_PI}, .step = 0.1, .drift = 0.04},
        {1081, 270, 30, {0.3, 0.1, 0.2}, .step = 0.3, .drift = 0.08},
        {60, 240, 12, .step = 0.25, .drift = 0.04},
    };
    for (int i = 0; i < TXE_COUNT(robots); i++) {
        txe_grid ring = world_ring(24 + 4 * i, 20, 2.5, i);
        double error = map_drive(i ? test_gpu() : test_small_gpu(),
                                 world_drive_ring(&ring, robots[i], 1, i), true);
        CHECK_THAT(error < 0.1, "robot %d is %.3f m off", i, error);
    }
}

static void a_loop_corrects_a_stretch_without_scans(void) {
    txe_grid ring = world_ring(40, 30, 2.5, 7);
    drive taken = world_drive_ring(&ring, sparse, 2, 7);
    for (int i = 75; i < 86; i++)
        taken.moments[i].scan.count = 0;
    double open = map_drive(test_gpu(), taken, false), closed = map_drive(test_gpu(), taken, true);
    CHECK_THAT(open > 0.4 && closed < 0.1, "%.3f m without loops, and %.3f m with", open, closed);
}

static void a_bare_corridor_keeps_the_length_of_the_odometry(void) {
    txe_grid corridor = world_blank(1400, 60, 0.05);
    world_fill(&corridor, 0, 0, 70, 0.5, TXE_CELL_OCCUPIED);
    world_fill(&corridor, 0, 2.5, 70, 0.5, TXE_CELL_OCCUPIED);
    for (int i = 1; i <= 8; i *= 2) {
        robot model = {180, 180, 20, .step = 0.05 * i, .drift = 0.005};
        drive taken = world_drive(&corridor, model, (txe_point[]){{20, 1.4}, {40, 1.4}}, 2, 1);
        double error = map_drive(test_gpu(), taken, true);
        CHECK_THAT(error < 0.1, "it is %.3f m off with steps of %g m", error, model.step);
    }
}

static void a_slip_of_the_wheels_is_found(void) {
    txe_grid ring = world_ring(24, 20, 2, 3);
    drive taken = world_drive_ring(&ring, sparse, 1, 3);
    txe_pose pivot = taken.moments[50].odometry,
             slipped = txe_pose_compose(pivot, (txe_pose){0.7, 0, 0.7});
    for (int i = 50; i < taken.count; i++)
        taken.moments[i].odometry =
            txe_pose_compose(slipped, txe_pose_between(pivot, taken.moments[i].odometry));
    CHECK(map_drive(test_gpu(), taken, false) < 0.1);
}

static void the_search_finds_a_pose_and_aligning_refines_it(void) {
    txe_context *ctx = test_gpu();
    txe_grid ring = world_ring(20, 16, 1.5, 5);
    drive taken = world_drive_ring(&ring, (robot){720, 360, 30, .step = 0.33}, 1, 5);
    moment first = taken.moments[4], second = taken.moments[5];
    txe_matcher matcher = {.ctx = ctx};
    txe_surfels surfels = {};
    txe_buffer scratch = {};
    txe_error *error = txe_error_of(ctx);
    CHECK_OK(ctx, txe_surfels_from_scan(&surfels, &first.scan, &scratch, error));
    CHECK_OK(ctx, txe_patch_begin(&matcher.patch, first.truth, error));
    CHECK_OK(ctx, txe_patch_add(&matcher.patch, txe_surfels_of(&surfels), surfels.count,
                                first.truth, error));
    CHECK_OK(ctx, txe_matcher_prepare(&matcher));
    CHECK_OK(ctx, txe_surfels_from_scan(&surfels, &second.scan, &scratch, error));

    txe_pose guess = txe_pose_compose(second.truth, (txe_pose){1.23, -0.87, 0.41});
    txe_match match;
    CHECK_OK(ctx, txe_matcher_search(&match, &matcher, &surfels, (txe_window){guess, 99, 9}));
    txe_pose off = txe_pose_between(second.truth, match.pose);
    CHECK(txe_pose_length(off) < 0.12 && fabs(off.yaw) < 0.02 && match.rival < match.score);
    txe_alignment found =
        txe_patch_align(&matcher.patch, &surfels, match.pose, (txe_prior){guess, 9, 9});
    off = txe_pose_between(second.truth, found.pose);
    CHECK(txe_pose_length(off) < 0.01 && fabs(off.yaw) < 0.002 && found.overlap > 0.9);
    txe_matcher_free(&matcher);
    txe_buffer_free(&surfels.buffer);
    txe_buffer_free(&scratch);
}

static void the_graph_finds_the_poses_despite_a_false_loop(void) {
    enum {
        COUNT = 400
    };
    txe_random random = {1};
    txe_pose truth[COUNT];
    txe_pose_graph graph = {};
    txe_error error;
    CHECK(txe_graph_reserve(&graph, COUNT, 2 * COUNT, &error) == TXE_OK);
    txe_mat3 information = txe_mat3_information(0.02, 0.005);
    for (int i = 0; i < COUNT; i++) {
        truth[i] = (txe_pose){9 * cos(i * 0.1), 6 * sin(i * 0.17), i * 0.3};
        txe_pose noise = {0.02 * txe_random_normal(&random), 0.02 * txe_random_normal(&random),
                          0.01};
        txe_graph_add_pose(&graph, i ? txe_pose_compose(truth[i], noise) : truth[i]);
        int old = i > 9 && i % 3 == 0 ? txe_random_below(&random, i - 1) : -1;
        if (i)
            txe_graph_add_edge(
                &graph,
                (txe_edge){i - 1, i, txe_pose_between(truth[i - 1], truth[i]), information, false});
        if (old >= 0)
            txe_graph_add_edge(&graph, (txe_edge){old, i, txe_pose_between(truth[old], truth[i]),
                                                  information, true});
    }
    txe_graph_add_edge(&graph, (txe_edge){20, 301, {1, 1, 1}, information, true});
    CHECK(txe_graph_optimize(&graph, 1, graph.edge_count, &error) == TXE_OK);
    for (int i = 0; i < COUNT; i++)
        CHECK(txe_pose_length(txe_pose_between(truth[i], txe_graph_poses(&graph)[i])) < 0.01);
    txe_graph_free(&graph);
}

static void bad_input_is_refused_and_changes_nothing(void) {
    txe_context *ctx = test_gpu();
    txe_slam *slam;
    txe_scan empty = {.range_max = 5};
    txe_pose pose;
    CHECK_FAILS(ctx, txe_slam_create(&slam, ctx, &(txe_slam_opts){.keep_angle = NAN}),
                TXE_ERR_ARGUMENT, "keep_angle");
    CHECK_OK(ctx, txe_slam_create(&slam, ctx, nullptr));
    CHECK_OK(ctx, txe_slam_add(&pose, slam, &empty, (txe_pose){1, 2, 0}));
    CHECK_FAILS(ctx, txe_slam_add(&pose, slam, &empty, (txe_pose){NAN, 0, 0}), TXE_ERR_ARGUMENT,
                "odometry");
    CHECK_OK(ctx, txe_slam_add(&pose, slam, &empty, (txe_pose){3, 2, 0}));
    CHECK(txe_slam_count(slam).scans == 2 && fabs(pose.x - 3) < 1e-9);
    txe_slam_destroy(slam);
}

static void a_gpu_with_small_points_is_refused(void) {
    txe_context *ctx = test_gpu();
    txe_matcher matcher = {.ctx = ctx};
    int largest = ctx->largest_point;
    ctx->largest_point = 1;
    txe_status status = txe_matcher_prepare(&matcher);
    ctx->largest_point = largest;
    txe_matcher_free(&matcher);
    CHECK_FAILS(ctx, status, TXE_ERR_UNSUPPORTED, "largest is 1");
}

TEST_CASES(CASE(a_gpu_with_small_points_is_refused),
           CASE(the_defaults_suit_other_buildings_and_sensors),
           CASE(a_loop_corrects_a_stretch_without_scans),
           CASE(a_bare_corridor_keeps_the_length_of_the_odometry),
           CASE(a_slip_of_the_wheels_is_found),
           CASE(the_search_finds_a_pose_and_aligning_refines_it),
           CASE(the_graph_finds_the_poses_despite_a_false_loop),
           CASE(bad_input_is_refused_and_changes_nothing));
