#include "cli/self_check_problems.h"

#include <stdlib.h>
#include <string.h>

#include <texeleye/texeleye.h>

#include "base/base.h"
#include "base/random.h"

enum {
    SIDE = 48,
    SHIFT = 5,
    BEAMS = 180
};

/* An empty room of SIDE x SIDE cells, whose outermost cells are its walls. */
constexpr double CELL = 0.1;
constexpr double NEAR_WALL = 0.5 * CELL;
constexpr double FAR_WALL = (SIDE - 0.5) * CELL;

static const txe_pose robot = {1.5, 2.0, 0.4}, guess = {1.62, 1.9, 0.45};

static txe_status upload_noise(txe_image *image, int first_column) {
    uint8_t bytes[SIDE][2 * SIDE];
    txe_random random = {1};
    for (int i = 0; i < 2 * SIDE * SIDE; i++)
        bytes[i % SIDE][i / SIDE] = (uint8_t)txe_random_bits(&random);
    txe_view view =
        txe_view_of(&bytes[0][first_column], TXE_LAYOUT_GREY, SIDE, SIDE, sizeof *bytes);
    return txe_upload(image, &view);
}

static txe_status stereo(bool *right, const cli_scratch *scratch) {
    uint16_t found[SIDE * SIDE] = {};
    txe_view view = txe_view_of(found, TXE_LAYOUT_GREY16, SIDE, SIDE, 0);
    txe_stereo_opts opts = txe_stereo_defaults();
    opts.disparities = 16;
    TXE_TRY(upload_noise(scratch->images[0], 0));
    TXE_TRY(upload_noise(scratch->images[1], SHIFT));
    TXE_TRY(txe_stereo(scratch->images[0], nullptr, scratch->images[0], scratch->images[1], &opts));
    TXE_TRY(txe_download(&view, scratch->images[0]));
    int wrong = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        wrong += abs(found[i] - SHIFT * TXE_DISPARITY_SCALE) > TXE_DISPARITY_SCALE / 2;
    *right = wrong < SIDE;
    return TXE_OK;
}

static txe_grid room(int8_t cells[SIDE][SIDE]) {
    memset(cells, TXE_CELL_OCCUPIED, SIDE * sizeof *cells);
    for (int y = 1; y < SIDE - 1; y++)
        memset(&cells[y][1], TXE_CELL_FREE, SIDE - 2);
    return (txe_grid){.width = SIDE, .height = SIDE, .resolution = CELL, .cells = *cells};
}

static double distance_to_wall(double from, double step) {
    return fabs(((step > 0 ? FAR_WALL : NEAR_WALL) - from) / step);
}

static txe_scan scan_room(float ranges[BEAMS]) {
    txe_scan scan = {.angle_increment = (float)(2 * M_PI / BEAMS),
                     .range_max = 10,
                     .ranges = ranges,
                     .count = BEAMS};
    for (int i = 0; i < BEAMS; i++) {
        double angle = robot.yaw + i * (double)scan.angle_increment;
        ranges[i] = (float)fmin(distance_to_wall(robot.x, cos(angle)),
                                distance_to_wall(robot.y, sin(angle)));
    }
    return scan;
}

static bool is_at_robot(txe_pose pose) {
    txe_pose error = txe_pose_between(robot, pose);
    return hypot(error.x, error.y) < CELL / 2 && fabs(error.yaw) < 0.02;
}

static txe_status mapping(bool *right, const cli_scratch *scratch) {
    float ranges[BEAMS];
    txe_scan scan = scan_room(ranges);
    txe_gridmap *map;
    txe_grid grid = {};
    TXE_TRY(txe_gridmap_create(&map, scratch->gpu, &(txe_gridmap_opts){CELL, 10}));
    txe_status status = txe_gridmap_add(map, &scan, robot);
    if (status == TXE_OK)
        status = txe_gridmap_read(&grid, map, TXE_GRID_TRINARY);
    int walls = 0, floors = 0, misplaced = 0;
    for (int i = 0; i < grid.width * grid.height; i++) {
        div_t cell = div(i, grid.width);
        txe_point at = txe_grid_to_world(&grid, (txe_point){cell.rem + 0.5, cell.quot + 0.5});
        bool at_wall = fmin(at.x, at.y) < CELL || fmax(at.x, at.y) > (SIDE - 1) * CELL;
        walls += grid.cells[i] == TXE_CELL_OCCUPIED;
        floors += grid.cells[i] == TXE_CELL_FREE;
        misplaced += grid.cells[i] == TXE_CELL_OCCUPIED && !at_wall;
    }
    *right = walls > BEAMS / 2 && floors > SIDE * SIDE / 2 && !misplaced;
    txe_grid_free(&grid);
    txe_gridmap_destroy(map);
    return status;
}

static txe_status scan_matching(bool *right, const cli_scratch *scratch) {
    float ranges[BEAMS];
    txe_scan scan = scan_room(ranges);
    txe_slam *slam;
    txe_pose found;
    TXE_TRY(txe_slam_create(&slam, scratch->gpu, nullptr));
    txe_status status = txe_slam_add(nullptr, slam, &scan, robot);
    if (status == TXE_OK)
        status = txe_slam_add(&found, slam, &scan, guess);
    *right = status == TXE_OK && is_at_robot(found);
    txe_slam_destroy(slam);
    return status;
}

static txe_status localization(bool *right, const cli_scratch *scratch) {
    int8_t cells[SIDE][SIDE];
    float ranges[BEAMS];
    txe_grid grid = room(cells);
    txe_scan scan = scan_room(ranges);
    txe_localizer *localizer;
    txe_estimate found;
    TXE_TRY(txe_localizer_create(&localizer, scratch->gpu, &grid, nullptr));
    txe_status status = txe_localizer_start(localizer, &guess);
    if (status == TXE_OK)
        status = txe_localizer_update(&found, localizer, &scan, guess);
    *right = status == TXE_OK && is_at_robot(found.pose);
    txe_localizer_destroy(localizer);
    return status;
}

/* Around the end of a wall: 10 diagonal steps, 2 straight ones, and 10 diagonal ones again. */
static txe_status path_finding(bool *right, const cli_scratch *scratch) {
    int8_t cells[SIDE][SIDE];
    txe_grid grid = room(cells);
    memset(cells[20], TXE_CELL_OCCUPIED, 15);
    txe_planner *planner;
    TXE_TRY(txe_planner_create(&planner, scratch->gpu, &grid, nullptr));
    txe_status status = txe_planner_set_goal(planner, (txe_point){5.5 * CELL, 31.5 * CELL});
    double cost = txe_planner_cost(planner, (txe_point){5.5 * CELL, 9.5 * CELL});
    *right = fabs(cost / CELL - (20 * M_SQRT2 + 2)) < 0.01;
    txe_planner_destroy(planner);
    return status;
}

static txe_status square(bool *right, txe_matrix *matrix, bool as_floats) {
    int32_t given[SIDE][SIDE];
    double found[SIDE][SIDE];
    txe_random random = {2};
    for (int i = 0; i < SIDE * SIDE; i++)
        given[i / SIDE][i % SIDE] = txe_random_below(&random, 801) - 400;
    txe_matrix_view in = txe_matrix_view_of(given, TXE_ELEMENT_INT32, SIDE, SIDE);
    txe_matrix_view out = txe_matrix_view_of(found, TXE_ELEMENT_DOUBLE, SIDE, SIDE);
    TXE_TRY(txe_matrix_upload(matrix, &in));
    if (as_floats)
        TXE_TRY(txe_matrix_to_floats(matrix, matrix));
    TXE_TRY(txe_matrix_multiply(matrix, matrix, matrix));
    TXE_TRY(txe_matrix_download(&out, matrix));
    for (int i = 0; i < SIDE * SIDE; i++) {
        int32_t sum = 0;
        for (int k = 0; k < SIDE; k++)
            sum += given[i / SIDE][k] * given[k][i % SIDE];
        *right = *right && fabs(found[i / SIDE][i % SIDE] - sum) <= (as_floats ? 10 : 0);
    }
    return TXE_OK;
}

static txe_status matrices(bool *right, const cli_scratch *scratch) {
    txe_matrix *matrix = txe_matrix_create(scratch->gpu);
    *right = true;
    txe_status status = square(right, matrix, false);
    if (status == TXE_OK)
        status = square(right, matrix, true);
    txe_matrix_destroy(matrix);
    return status;
}

/* At a rate of 1 nothing is lost. */
static txe_status sensing(bool *right, const cli_scratch *scratch) {
    uint8_t pixels[2][SIDE * SIDE];
    txe_measurements taken = {};
    TXE_TRY(upload_noise(scratch->images[0], 0));
    TXE_TRY(txe_sense(&taken, scratch->images[0], 1, 0));
    txe_status status = txe_recover(scratch->images[1], &taken, nullptr);
    txe_measurements_free(&taken);
    TXE_TRY(status);
    for (int i = 0; i < 2; i++) {
        txe_view view = txe_view_of(pixels[i], TXE_LAYOUT_GREY, SIDE, SIDE, 0);
        TXE_TRY(txe_download(&view, scratch->images[i]));
    }
    *right = memcmp(pixels[0], pixels[1], sizeof *pixels) == 0;
    return TXE_OK;
}

const cli_problem cli_problems[] = {
    {"stereo", stereo},
    {"mapping", mapping},
    {"scan matching", scan_matching},
    {"localization", localization},
    {"path finding", path_finding},
    {"matrices", matrices},
    {"sensing", sensing},
    {},
};
