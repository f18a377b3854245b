/* What a planner works out once for a map. */
#include "nav/plan.h"

#include <stdlib.h>
#include <string.h>

#include <texeleye/distance.h>

#include "core/transfer.h"
#include "nav/geometry.h"

enum {
    MOST_RADIUS = 254 /* Cells. */
};

txe_planner_opts txe_planner_defaults(void) {
    return (txe_planner_opts){};
}

static txe_status allocate(txe_planner *planner) {
    size_t count = planner->cell_count;
    planner->ground = malloc(count);
    planner->field = calloc(count, sizeof *planner->field);
    for (int kind = 0; kind < 2; kind++)
        planner->runs[kind] = calloc(count, sizeof(txe_runs));
    if (!planner->ground || !planner->field || !planner->runs[0] || !planner->runs[1])
        return txe_fail_memory(planner->ctx);
    return TXE_OK;
}

txe_status txe_plan_upload(txe_image *image, const txe_planner *planner, const void *cells,
                           size_t size) {
    txe_shape shape = {size == 1 ? TXE_FORMAT_GREY : TXE_FORMAT_TEXELS, planner->grid.width,
                       planner->grid.height};
    const char *first = (const char *)cells + txe_plan_index(planner, 0, 0) * size;
    return txe_write_texels(image, shape, first, planner->stride * size);
}

static void mark_walls(txe_planner *planner, const txe_grid *grid, bool unknown_is_free) {
    memset(planner->ground, TXE_GROUND_BLOCKED, planner->cell_count);
    const int8_t *cell = grid->cells;
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++, cell++)
            if (txe_cell_is_free(*cell) || (unknown_is_free && *cell == TXE_CELL_UNKNOWN))
                planner->ground[txe_plan_index(planner, x, y)] = TXE_GROUND_OPEN;
}

/* The field's memory is not in use yet, and serves for the mask and then for the squares. */
static txe_status inflate(txe_planner *planner, double radius) {
    uint8_t *mask = (uint8_t *)planner->field;
    uint16_t *squares = (uint16_t *)planner->field;
    for (int i = 0; i < planner->cell_count; i++)
        mask[i] = txe_plan_is_open(planner, i);
    txe_distance_opts opts = {.scale = (float)fmax(1, 255 / (radius + 1)), .squared = true};
    txe_image *image = &planner->gpu_field;
    TXE_TRY(txe_plan_upload(image, planner, mask, 1));
    TXE_TRY(txe_distance(image, image, &opts));
    TXE_TRY(txe_read_texels(squares + txe_plan_index(planner, 0, 0),
                            planner->stride * sizeof *squares, image));
    for (int i = 0; i < planner->cell_count; i++)
        if (txe_plan_is_open(planner, i) && squares[i] <= radius * radius)
            planner->ground[i] = TXE_GROUND_TOO_CLOSE;
    return TXE_OK;
}

static txe_status take_costs(txe_planner *planner, const uint8_t *costs) {
    int width = planner->grid.width;
    planner->costs = calloc(planner->cell_count, 1);
    if (!planner->costs)
        return txe_fail_memory(planner->ctx);
    for (int y = 0; y < planner->grid.height; y++)
        memcpy(planner->costs + txe_plan_index(planner, 0, y), costs + (size_t)y * width, width);
    return TXE_OK;
}

/* Whether the two cells beside a diagonal step are open. */
static bool has_open_sides(const txe_planner *planner, int cell, int direction) {
    return txe_plan_is_open(planner, cell + planner->offsets[direction - 1]) &&
           txe_plan_is_open(planner, cell + planner->offsets[(direction + 1) % TXE_DIRECTIONS]);
}

static void mark_corners(txe_planner *planner) {
    for (int cell = 0; cell < planner->cell_count; cell++)
        for (int direction = 1; direction < TXE_DIRECTIONS && txe_plan_is_open(planner, cell);
             direction += 2)
            if (!txe_plan_is_open(planner, cell + planner->offsets[direction]) &&
                has_open_sides(planner, cell, direction))
                planner->ground[cell] = TXE_GROUND_CORNER;
}

/* A cell's run is one more than the next one's, so the cells are taken against the direction. */
static void measure_runs(txe_planner *planner, int direction) {
    int offset = planner->offsets[direction], kind = direction % 2, lane = direction / 2;
    txe_runs *runs = planner->runs[kind];
    for (int i = 0; i < planner->cell_count; i++) {
        int cell = offset > 0 ? planner->cell_count - 1 - i : i, next = cell + offset;
        if (!txe_plan_is_open(planner, cell) || !txe_plan_is_open(planner, next) ||
            (kind && !has_open_sides(planner, cell, direction)))
            continue;
        bool goes_on = planner->costs ? planner->costs[next] == planner->costs[cell]
                                      : planner->ground[next] != TXE_GROUND_CORNER;
        runs[cell][lane] = txe_min(1 + goes_on * runs[next][lane], TXE_LONGEST_RUN);
    }
}

static txe_status prepare(txe_planner *planner, const txe_grid *grid,
                          const txe_planner_opts *opts) {
    /* A radius of a whole number of cells must not fall short of it by rounding. */
    double radius = opts->radius / grid->resolution + 1e-6;
    TXE_TRY(allocate(planner));
    mark_walls(planner, grid, opts->unknown_is_free);
    if (radius >= 1)
        TXE_TRY(inflate(planner, radius));
    if (opts->costs)
        TXE_TRY(take_costs(planner, opts->costs));
    else
        mark_corners(planner);
    for (int direction = 0; direction < TXE_DIRECTIONS; direction++)
        measure_runs(planner, direction);
    return opts->costs
               ? TXE_OK
               : txe_plan_upload(&planner->gpu_runs, planner, planner->runs[0], sizeof(txe_runs));
}

txe_status txe_planner_create(txe_planner **out, txe_context *ctx, const txe_grid *grid,
                              const txe_planner_opts *opts) {
    if (!out || !ctx)
        return TXE_ERR_ARGUMENT;
    txe_planner_opts chosen = opts ? *opts : txe_planner_defaults();
    txe_error *error = txe_error_of(ctx);
    *out = nullptr;
    TXE_TRY(txe_check_grid(grid, error));
    TXE_TRY(
        txe_check_between(chosen.radius, 0, MOST_RADIUS * grid->resolution, "the radius", error));
    TXE_TRY(txe_check_fits_texture(ctx, (txe_shape){TXE_FORMAT_TEXELS, grid->width, grid->height}));
    txe_planner *planner = malloc(sizeof *planner);
    if (!planner)
        return txe_fail_memory(ctx);
    int row = grid->width + 2;
    txe_image empty = txe_image_empty(ctx);
    *planner = (txe_planner){
        .ctx = ctx,
        .grid = {grid->width, grid->height, grid->resolution, grid->origin, nullptr},
        .stride = row,
        .cell_count = row * (grid->height + 2),
        .offsets = {1, row + 1, row, row - 1, -1, -row - 1, -row, -row + 1},
        .gpu_runs = empty,
        .gpu_field = empty,
    };
    txe_status status = prepare(planner, grid, &chosen);
    if (status == TXE_OK)
        *out = planner;
    else
        txe_planner_destroy(planner);
    return status;
}

void txe_planner_destroy(txe_planner *planner) {
    if (!planner)
        return;
    for (int kind = 0; kind < 2; kind++)
        free(planner->runs[kind]);
    for (int i = 0; i < TXE_BUCKETS; i++)
        txe_buffer_free(&planner->buckets[i]);
    txe_plan_forget_front(planner);
    free(planner->ground);
    free(planner->costs);
    free(planner->field);
    txe_image_reset(&planner->gpu_runs);
    txe_image_reset(&planner->gpu_field);
    txe_buffer_free(&planner->heap);
    txe_buffer_free(&planner->path_cells);
    txe_buffer_free(&planner->points);
    free(planner);
}

txe_path_outcome txe_plan_locate(int *cell, const txe_planner *planner, txe_point place) {
    txe_point at = txe_grid_to_cells(&planner->grid, place);
    /* A place on the line between two cells belongs to the second, however it was rounded. */
    at = (txe_point){at.x + 1e-7, at.y + 1e-7};
    if (!txe_grid_holds(&planner->grid, at))
        return TXE_PATH_START_OFF_MAP;
    *cell = txe_plan_index(planner, (int)at.x, (int)at.y);
    return txe_plan_is_open(planner, *cell)               ? TXE_PATH_FOUND
           : planner->ground[*cell] == TXE_GROUND_BLOCKED ? TXE_PATH_START_BLOCKED
                                                          : TXE_PATH_START_TOO_CLOSE;
}

txe_status txe_planner_set_method(txe_planner *planner, txe_field_method method) {
    if (!planner)
        return TXE_ERR_ARGUMENT;
    if ((unsigned)method > TXE_FIELD_CPU)
        return txe_fail(planner->ctx, TXE_ERR_ARGUMENT, "plan: there is no method %d", (int)method);
    planner->method = method;
    return TXE_OK;
}

txe_status txe_planner_set_goal(txe_planner *planner, txe_point goal) {
    if (!planner)
        return TXE_ERR_ARGUMENT;
    int cell;
    txe_path_outcome as_start = txe_plan_locate(&cell, planner, goal);
    planner->has_goal = false;
    if (as_start == TXE_PATH_FOUND) {
        planner->goal_outcome = TXE_PATH_FOUND;
        TXE_TRY(txe_plan_compute_field(planner, cell));
    } else {
        planner->goal_outcome = as_start + (TXE_PATH_GOAL_OFF_MAP - TXE_PATH_START_OFF_MAP);
    }
    planner->has_goal = true;
    return TXE_OK;
}
