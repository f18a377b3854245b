/* From the field to a path. */
#include <stdlib.h>

#include "nav/geometry.h"
#include "nav/plan.h"

const char *txe_path_outcome_name(txe_path_outcome outcome) {
    static const char *const names[] = {"found",
                                        "no way",
                                        "start off the map",
                                        "start blocked",
                                        "start too close to an obstacle",
                                        "goal off the map",
                                        "goal blocked",
                                        "goal too close to an obstacle"};
    return (unsigned)outcome < TXE_COUNT(names) ? names[outcome] : "unknown";
}

static int cost_of(const txe_planner *planner, int cell) {
    return planner->costs ? planner->costs[cell] : 0;
}

/* A direction in which the field rises by just the step's cost: the present one if it can be. */
static int next_direction(const txe_planner *planner, int cell, int present) {
    for (int turn = 0; turn < TXE_DIRECTIONS; turn++) {
        int direction = (present + turn) % TXE_DIRECTIONS,
            next = cell + planner->offsets[direction];
        if (txe_plan_run(planner, cell, direction) &&
            txe_plan_closeness(planner, next) - txe_plan_closeness(planner, cell) ==
                txe_plan_step(planner, cost_of(planner, cell), direction % 2))
            return direction;
    }
    return -1;
}

static txe_status walk(txe_path *path, txe_planner *planner, int cell) {
    path->cost = 0;
    for (int direction = 0;; cell += planner->offsets[direction]) {
        TXE_TRY(txe_buffer_reserve(&planner->path_cells, (path->count + 1) * sizeof cell,
                                   txe_error_of(planner->ctx)));
        ((int *)planner->path_cells.data)[path->count++] = cell;
        if (txe_plan_closeness(planner, cell) == TXE_AT_GOAL)
            return TXE_OK;
        direction = next_direction(planner, cell, direction);
        if (direction < 0)
            return txe_fail(planner->ctx, TXE_ERR_GPU, "the GPU gave a field that leads nowhere");
        path->cost += (direction % 2 ? M_SQRT2 : 1) * planner->grid.resolution *
                      (1 + cost_of(planner, cell) / 10.0);
    }
}

static bool admits(const txe_planner *planner, int cell, int most_cost) {
    return txe_plan_is_open(planner, cell) && cost_of(planner, cell) <= most_cost;
}

/* Visits every cell that the line between two middles touches, if only at a corner. */
static bool is_clear(const txe_planner *planner, int from, int to, int most_cost) {
    int dx = txe_plan_x(planner, to) - txe_plan_x(planner, from);
    int dy = txe_plan_y(planner, to) - txe_plan_y(planner, from);
    int across = dx < 0 ? -1 : 1, along = dy < 0 ? -planner->stride : planner->stride;
    for (int cell = from, lean = abs(dx) - abs(dy); cell != to;) {
        bool sideways = lean >= 0, onwards = lean <= 0;
        if (!admits(planner, cell, most_cost) ||
            (lean == 0 && !(txe_plan_is_open(planner, cell + across) &&
                            txe_plan_is_open(planner, cell + along))))
            return false;
        cell += sideways * across + onwards * along;
        lean += 2 * (onwards * abs(dx) - sideways * abs(dy));
    }
    return true;
}

/* Keeps the turns that no straight line can skip without meeting an obstacle or a higher cost. */
static int straighten(int *cells, int count, const txe_planner *planner) {
    int kept = 1, last_turn = 0, least_cost = UINT8_MAX, least_since_turn = UINT8_MAX;
    for (int i = 1; i < count; i++) {
        least_since_turn = txe_min(least_since_turn, cost_of(planner, cells[i - 1]));
        if (i + 1 < count && cells[i + 1] - cells[i] == cells[i] - cells[i - 1])
            continue;
        least_cost = txe_min(least_cost, least_since_turn);
        if (last_turn && !is_clear(planner, cells[kept - 1], cells[i], least_cost)) {
            cells[kept++] = cells[last_turn];
            least_cost = least_since_turn;
        }
        last_turn = i;
        least_since_turn = UINT8_MAX;
    }
    if (count > 1)
        cells[kept++] = cells[count - 1];
    return kept;
}

static txe_status place_in_world(txe_path *path, txe_planner *planner) {
    TXE_TRY(txe_buffer_reserve(&planner->points, path->count * sizeof(txe_point),
                               txe_error_of(planner->ctx)));
    const int *cells = planner->path_cells.data;
    txe_point *points = planner->points.data;
    path->points = points;
    path->length = 0;
    for (int i = 0; i < path->count; i++) {
        txe_point middle = {txe_plan_x(planner, cells[i]) + 0.5,
                            txe_plan_y(planner, cells[i]) + 0.5};
        points[i] = txe_grid_to_world(&planner->grid, middle);
        if (i > 0)
            path->length += hypot(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y);
    }
    return TXE_OK;
}

/* If the field ran out of numbers somewhere, a cell that it missed may still have a way. */
static txe_status check_range(const txe_planner *planner) {
    for (int cell = 0; cell < planner->cell_count; cell++) {
        int closeness = txe_plan_closeness(planner, cell);
        if (closeness > 0 && closeness <= txe_plan_step(planner, UINT8_MAX, true))
            return txe_fail(planner->ctx, TXE_ERR_LIMIT,
                            "ways on this map cost more than the limit of %d cells",
                            TXE_AT_GOAL / txe_plan_step(planner, 0, false));
    }
    return TXE_OK;
}

txe_status txe_planner_path(txe_path *out, txe_planner *planner, txe_point start, bool smooth) {
    if (!out || !planner)
        return TXE_ERR_ARGUMENT;
    *out = (txe_path){TXE_PATH_NO_WAY, INFINITY, INFINITY, nullptr, 0};
    if (!planner->has_goal)
        return txe_fail(planner->ctx, TXE_ERR_ARGUMENT,
                        "set the planner's goal before asking for a path");
    int cell = 0;
    txe_path_outcome at_start = txe_plan_locate(&cell, planner, start);
    if (at_start != TXE_PATH_FOUND || planner->goal_outcome != TXE_PATH_FOUND) {
        out->outcome = at_start != TXE_PATH_FOUND ? at_start : planner->goal_outcome;
        return TXE_OK;
    }
    if (txe_plan_closeness(planner, cell) == 0)
        return check_range(planner);
    txe_path path = {.outcome = TXE_PATH_FOUND};
    TXE_TRY(walk(&path, planner, cell));
    if (smooth)
        path.count = straighten(planner->path_cells.data, path.count, planner);
    TXE_TRY(place_in_world(&path, planner));
    *out = path;
    return TXE_OK;
}

double txe_planner_cost(const txe_planner *planner, txe_point from) {
    int cell = 0;
    if (!planner->has_goal || planner->goal_outcome != TXE_PATH_FOUND ||
        txe_plan_locate(&cell, planner, from) != TXE_PATH_FOUND ||
        !txe_plan_closeness(planner, cell))
        return INFINITY;
    return (TXE_AT_GOAL - txe_plan_closeness(planner, cell)) * planner->grid.resolution /
           txe_plan_step(planner, 0, false);
}
