#include "tests/faults/faults.h"

enum {
    BEAMS = 90,
    SIDE = 24
};

/* From the middle of a square room, 2 m a side. */
static txe_scan room_scan(void) {
    static float ranges[BEAMS];
    txe_scan scan = {0, (float)(2 * M_PI / BEAMS), .range_max = 9, .ranges = ranges,
                     .count = BEAMS};
    for (int i = 0; i < BEAMS; i++) {
        float angle = (float)i * scan.angle_increment;
        ranges[i] = 1 / fmaxf(fabsf(cosf(angle)), fabsf(sinf(angle)));
    }
    return scan;
}

static txe_grid room_grid(void) {
    static int8_t cells[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        cells[i] =
            i % SIDE % (SIDE - 1) && i / SIDE % (SIDE - 1) ? TXE_CELL_FREE : TXE_CELL_OCCUPIED;
    return (txe_grid){SIDE, SIDE, 2.0 / SIDE, {-1, -1, 0}, cells};
}

static txe_status outcome(txe_context *ctx, bool failed) {
    return txe_finish(ctx) || failed ? TXE_ERR_MEMORY : TXE_OK;
}

static txe_status map_and_reload(txe_context *ctx, const void *path) {
    txe_scan scan = room_scan();
    txe_slam *slam = nullptr;
    txe_gridmap *map = nullptr;
    txe_grid drawn = {}, loaded = {};
    bool failed = txe_slam_create(&slam, ctx, nullptr) || txe_gridmap_create(&map, ctx, nullptr);
    for (int i = 0; i < 3; i++)
        failed = failed || txe_slam_add(nullptr, slam, &scan, (txe_pose){0, 0, i * M_PI_2});
    failed = failed || txe_slam_draw(map, slam) ||
             txe_gridmap_read(&drawn, map, TXE_GRID_TRINARY) ||
             txe_ros_map_save(path, ctx, &drawn) || txe_ros_map_load(&loaded, ctx, path) ||
             txe_gridmap_write(map, &loaded);
    txe_grid_free(&drawn);
    txe_grid_free(&loaded);
    txe_gridmap_destroy(map);
    txe_slam_destroy(slam);
    return outcome(ctx, failed);
}

static void mapping_survives(void) {
    fail_each_in_turn(test_gpu(), map_and_reload, test_temp_path("room.yaml"));
}

static txe_status localize(txe_context *ctx, const void *) {
    txe_scan scan = room_scan();
    txe_grid grid = room_grid();
    txe_localizer *localizer = nullptr;
    txe_estimate estimate = {};
    bool failed = txe_localizer_create(&localizer, ctx, &grid, nullptr) ||
                  txe_localizer_update(&estimate, localizer, &scan, (txe_pose){});
    txe_localizer_destroy(localizer);
    CHECK(failed || hypot(estimate.pose.x, estimate.pose.y) < 0.2);
    return outcome(ctx, failed);
}

static void localization_survives(void) {
    fail_each_in_turn(test_gpu(), localize, nullptr);
}

/* With a method, the map has costs. */
static txe_status plan(txe_context *ctx, const void *method) {
    static const uint8_t costs[SIDE * SIDE] = {};
    txe_planner_opts opts = {0.2, .costs = method ? costs : nullptr};
    txe_grid grid = room_grid();
    txe_planner *planner = nullptr;
    txe_path path = {};
    bool failed = txe_planner_create(&planner, ctx, &grid, &opts) ||
                  (method && txe_planner_set_method(planner, *(const txe_field_method *)method)) ||
                  txe_planner_set_goal(planner, (txe_point){0.51, 0.01}) ||
                  txe_planner_path(&path, planner, (txe_point){-0.49, 0.01}, true);
    txe_planner_destroy(planner);
    CHECK(failed || fabs(path.length - 1) < 1e-6);
    return outcome(ctx, failed);
}

static void planning_survives(void) {
    fail_each_in_turn(test_gpu(), plan, nullptr);
    for (txe_field_method method = TXE_FIELD_GPU; method <= TXE_FIELD_CPU; method++)
        fail_each_in_turn(test_gpu(), plan, &method);
}

TEST_CASES(CASE(mapping_survives), CASE(localization_survives), CASE(planning_survives));
