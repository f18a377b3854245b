#include <texeleye/gridmap.h>
#include <texeleye/nav_io.h>

#include "nav/geometry.h"
#include "tests/nav/world.h"

static const txe_pose middle = {0.025, 0.025, 0};

static txe_gridmap *create(txe_context *ctx, double max_range) {
    txe_gridmap *map;
    CHECK_OK(ctx, txe_gridmap_create(&map, ctx, &(txe_gridmap_opts){0.05, max_range}));
    return map;
}

/* Destroys the map, and leaves its cells to the harness. */
static txe_grid finish(txe_context *ctx, txe_gridmap *map, txe_grid_detail detail) {
    txe_grid read;
    CHECK_OK(ctx, txe_gridmap_read(&read, map, detail));
    txe_grid kept = read;
    size_t size = (size_t)read.width * read.height;
    kept.cells = memcpy(test_alloc(size), read.cells, size);
    txe_grid_free(&read);
    txe_gridmap_destroy(map);
    return kept;
}

static int cell_at(const txe_grid *grid, double x, double y) {
    txe_point at = txe_grid_to_cells(grid, (txe_point){x, y});
    return txe_grid_holds(grid, at) ? grid->cells[(int)at.y * grid->width + (int)at.x]
                                    : TXE_CELL_UNKNOWN;
}

static int count(const txe_grid *grid, int cell) {
    int found = 0;
    for (int i = 0; i < grid->width * grid->height; i++)
        found += grid->cells[i] == cell;
    return found;
}

static txe_grid map_one(txe_scan scan, txe_pose pose, double max_range) {
    txe_gridmap *map = create(test_gpu(), max_range);
    CHECK_OK(test_gpu(), txe_gridmap_add(map, &scan, pose));
    return finish(test_gpu(), map, TXE_GRID_TRINARY);
}

static void a_beam_clears_its_way_from_the_sensor_to_a_wall(void) {
    txe_scan scan = {0, 0, 0, 10, (float[]){1}, 1, .sensor = {0.5, 0, M_PI_2}};
    txe_grid grid = map_one(scan, (txe_pose){2.025, 3.025, M_PI_2}, 30);
    CHECK(cell_at(&grid, 1.025, 3.525) == TXE_CELL_OCCUPIED &&
          count(&grid, TXE_CELL_OCCUPIED) == 1);
    for (int i = 1; i < 19; i++)
        CHECK(cell_at(&grid, 2.025 - 0.05 * i, 3.525) == TXE_CELL_FREE);
    CHECK(count(&grid, TXE_CELL_FREE) <= 20);
}

static void readings_that_do_not_count_draw_nothing(void) {
    const float wrong[] = {0, 0.1F, -1, NAN, INFINITY, -INFINITY, 3.5F, 4};
    for (int i = 0; i < TXE_COUNT(wrong); i++) {
        txe_scan scan = {-M_PI_2, M_PI_2, 0.12F, 3.5F, (float[]){1, wrong[i], 1}, .count = 3};
        txe_grid grid = map_one(scan, middle, 30);
        CHECK(count(&grid, TXE_CELL_OCCUPIED) == 2 &&
              cell_at(&grid, 0.075, 0.025) == TXE_CELL_UNKNOWN);
    }
}

static void a_reading_past_max_range_only_clears(void) {
    txe_grid grid = map_one((txe_scan){0, 0, 0, 80, (float[]){9}, .count = 1}, middle, 2);
    CHECK(count(&grid, TXE_CELL_OCCUPIED) == 0);
    CHECK(cell_at(&grid, 1.975, 0.025) == TXE_CELL_FREE &&
          cell_at(&grid, 2.075, 0.025) == TXE_CELL_UNKNOWN);
}

static void every_beam_of_a_full_turn_is_used(void) {
    float ranges[720];
    for (int i = 0; i < 720; i++)
        ranges[i] = 10;
    txe_grid grid = map_one((txe_scan){-M_PI, M_PI / 360, 0, 20, ranges, .count = 720}, middle, 30);
    CHECK(count(&grid, TXE_CELL_OCCUPIED) == 720);
}

static void it_grows_and_keeps_what_it_had_up_to_the_limit(void) {
    txe_context *ctx = test_small_gpu();
    txe_gridmap *map = create(ctx, 30);
    txe_scan scan = {0, 0, 0, 10, (float[]){1}, .count = 1};
    const txe_point far = {500000.025, -4000000.025},
                    places[] = {{0, 0}, {40, 3}, {-55, -20}, {9, 70}};
    for (int i = 0; i < TXE_COUNT(places); i++)
        CHECK_OK(ctx, txe_gridmap_add(map, &scan,
                                      (txe_pose){far.x + places[i].x, far.y + places[i].y, 0}));
    CHECK_FAILS(ctx, txe_gridmap_add(map, &scan, (txe_pose){far.x + 60, far.y, 0}), TXE_ERR_LIMIT,
                "2048");
    CHECK_FAILS(ctx, txe_gridmap_add(map, &scan, (txe_pose){0, NAN, 0}), TXE_ERR_ARGUMENT, "pose");
    txe_grid grid = finish(ctx, map, TXE_GRID_TRINARY);
    CHECK(count(&grid, TXE_CELL_OCCUPIED) == TXE_COUNT(places));
    for (int i = 0; i < TXE_COUNT(places); i++)
        CHECK(cell_at(&grid, far.x + places[i].x + 1, far.y + places[i].y) == TXE_CELL_OCCUPIED);
}

static void expected_scans_need_one_texture(void) {
    txe_context *ctx = test_small_gpu();
    txe_gridmap *map = create(ctx, 30);
    txe_scan scan = {0, 0, 0, 10, (float[]){1}, .count = 1};
    for (int i = 0; i < 5; i++)
        CHECK_OK(ctx, txe_gridmap_expect(map, &scan, (txe_pose){20 * i, -i, 0}));
    CHECK_FAILS(ctx, txe_gridmap_expect(map, &scan, (txe_pose){200, 0, 0}), TXE_ERR_LIMIT, "2048");
    txe_context_trim(ctx);
    uint64_t before = txe_context_counters(ctx).textures_created;
    for (int i = 0; i < 5; i++)
        CHECK_OK(ctx, txe_gridmap_add(map, &scan, (txe_pose){20 * i, -i, 0}));
    CHECK(txe_context_counters(ctx).textures_created == before + 1);
    txe_grid grid = finish(ctx, map, TXE_GRID_TRINARY);
    CHECK(count(&grid, TXE_CELL_OCCUPIED) == 5);
}

static void walls_that_are_grazed_stay_closed(void) {
    test_is_long();
    txe_grid ring = world_ring(30, 14, 99, 1);
    drive taken = world_drive_ring(&ring, (robot){720, 180, 30, .step = 0.1}, 1, 1);
    txe_gridmap *map = create(test_gpu(), 30);
    for (int i = 0; i < taken.count; i++)
        CHECK_OK(test_gpu(), txe_gridmap_add(map, &taken.moments[i].scan, taken.moments[i].truth));
    txe_grid grid = finish(test_gpu(), map, TXE_GRID_TRINARY);
    int gaps = 0;
    for (int i = 100; i < 500; i++) {
        double x = 0.05 * i + 0.025;
        gaps += cell_at(&ring, x, 4.025) && cell_at(&grid, x, 4.025) <= 0 &&
                cell_at(&grid, x, 3.975) <= 0;
        CHECK(cell_at(&grid, x, 3.875) == TXE_CELL_FREE);
    }
    CHECK(gaps == 0);
}

static void check_same(const txe_grid *a, const txe_grid *b) {
    txe_pose off = txe_pose_between(a->origin, b->origin);
    CHECK(a->width == b->width && a->height == b->height && a->resolution == b->resolution);
    CHECK(txe_pose_length(off) + fabs(off.yaw) < 1e-9);
    CHECK(memcmp(a->cells, b->cells, (size_t)a->width * a->height) == 0);
}

static void a_grid_comes_back_from_the_gpu_and_from_a_file(void) {
    txe_context *ctx = test_gpu();
    for (int width = 1; width <= 9; width++) {
        txe_grid grid = world_blank(width, 103, 0.03), loaded;
        grid.origin = (txe_pose){-1.5, 2.25, 0.7};
        for (int i = 0; i < width * grid.height; i++)
            grid.cells[i] = (int8_t)(width % 2 ? i % 102 - 1 : i % 3 == 2 ? 100 : i % 3 - 1);
        txe_gridmap *map = create(ctx, 30);
        CHECK_OK(ctx, txe_gridmap_write(map, &grid));
        txe_grid read = finish(ctx, map, width % 2 ? TXE_GRID_PERCENT : TXE_GRID_TRINARY);
        check_same(&grid, &read);
        CHECK_OK(ctx, txe_ros_map_save(test_temp_path("it's: #1.yaml"), ctx, &grid));
        CHECK_OK(ctx, txe_ros_map_load(&loaded, ctx, test_temp_path("it's: #1.yaml")));
        check_same(&grid, &loaded);
        txe_grid_free(&loaded);
    }
}

static void scans_add_to_a_turned_grid(void) {
    txe_grid grid = world_blank(10, 10, 0.1);
    grid.origin = (txe_pose){1, 1, 0.5};
    txe_gridmap *map = create(test_gpu(), 30);
    CHECK_OK(test_gpu(), txe_gridmap_write(map, &grid));
    CHECK_OK(test_gpu(), txe_gridmap_add(map, &(txe_scan){0, 0, 0, 9, (float[]){3}, .count = 1},
                                         (txe_pose){1, 1.5, M_PI}));
    grid = finish(test_gpu(), map, TXE_GRID_TRINARY);
    CHECK(cell_at(&grid, -2, 1.5) == TXE_CELL_OCCUPIED &&
          cell_at(&grid, 1.3, 1.8) == TXE_CELL_FREE);
}

static void rows_of_depth_draw_a_straight_wall(void) {
    enum {
        WIDTH = 161,
        HEIGHT = 4
    };
    txe_context *ctx = test_gpu();
    for (int disparities = 0; disparities < 2; disparities++) {
        /* A wall 2 m ahead on the left, behind holes in one row, and nothing on the right. */
        uint16_t numbers[HEIGHT][WIDTH] = {};
        for (int x = 0; x < WIDTH / 2; x++) {
            numbers[0][x] = 500;
            numbers[1 + x % 2][x] = disparities ? 256 * 100 / 8 / 2 : 2000;
        }
        txe_image *depth = test_image(ctx);
        txe_view view = txe_view_of(numbers, TXE_LAYOUT_GREY16, WIDTH, HEIGHT, 0);
        CHECK_OK(ctx, txe_upload(depth, &view));
        txe_depth_rows rows = {
            100, 80, 1, 2, disparities ? 0 : 0.001F, .baseline = disparities ? 0.125F : 0};
        float ranges[WIDTH];
        txe_scan scan;
        CHECK_OK(ctx, txe_scan_from_depth(&scan, ranges, depth, &rows));
        txe_grid grid = map_one(scan, middle, 30);
        for (int i = 1; i < 32; i++)
            CHECK(cell_at(&grid, 2.025, 0.025 + 0.05 * i) == TXE_CELL_OCCUPIED);
        CHECK(count(&grid, TXE_CELL_OCCUPIED) <= 33 && cell_at(&grid, 1, -0.3) == TXE_CELL_UNKNOWN);
        rows.row_count = 4;
        CHECK_FAILS(ctx, txe_scan_from_depth(&scan, ranges, depth, &rows), TXE_ERR_ARGUMENT,
                    "row_count");
    }
}

TEST_CASES(CASE(a_beam_clears_its_way_from_the_sensor_to_a_wall),
           CASE(readings_that_do_not_count_draw_nothing),
           CASE(a_reading_past_max_range_only_clears), CASE(every_beam_of_a_full_turn_is_used),
           CASE(it_grows_and_keeps_what_it_had_up_to_the_limit),
           CASE(expected_scans_need_one_texture), CASE(walls_that_are_grazed_stay_closed),
           CASE(a_grid_comes_back_from_the_gpu_and_from_a_file), CASE(scans_add_to_a_turned_grid),
           CASE(rows_of_depth_draw_a_straight_wall));
