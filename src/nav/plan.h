/* The inside of a planner. The host's arrays have a rim of blocked cells, so that a step needs no
 * test of the bounds. */
#ifndef TXE_NAV_PLAN_H
#define TXE_NAV_PLAN_H

#include <texeleye/plan.h>

#include "base/buffer.h"
#include "core/draw.h"

enum {
    /* 99/70 is within 0.006% of the root of 2. */
    TXE_STRAIGHT_STEP = 70,
    TXE_DIAGONAL_STEP = 99,
    /* With costs, for each tenth of a cell's weight. 17/12 is within 0.2%. */
    TXE_STRAIGHT_TENTH = 12,
    TXE_DIAGONAL_TENTH = 17,
    TXE_AT_GOAL = (1 << 24) - 1, /* See plan_closeness.glsl. */
    TXE_MARK_SPACING = 16,       /* Along the skeleton's straight lines. */
    TXE_LONGEST_RUN = 255,
    TXE_LARGEST_TILE = 16, /* See plan_front.c. */
    TXE_BUCKETS = 64,      /* See plan_search.c. */
    TXE_DIRECTIONS = 8,    /* Anticlockwise from +x, so the odd ones are diagonal. */
};

typedef enum {
    TXE_GROUND_OPEN,
    TXE_GROUND_CORNER, /* Open, and a shortest way may turn here. */
    TXE_GROUND_TOO_CLOSE,
    TXE_GROUND_BLOCKED,
} txe_ground;

typedef uint8_t txe_runs[4];
typedef struct txe_front txe_front;

struct txe_planner {
    txe_context *ctx;
    txe_grid grid; /* Without its cells. */
    int stride, cell_count;
    int offsets[TXE_DIRECTIONS];
    uint8_t *ground;
    uint8_t *costs;    /* May be null. */
    txe_runs *runs[2]; /* Straight and diagonal: the steps to a wall, a corner or a new cost. */
    txe_field_method method;
    double search_seconds; /* The longest so far, or 0. */
    bool front_is_slower;

    bool has_goal;
    txe_path_outcome goal_outcome;
    uint32_t *field; /* The texels of the field. */

    txe_image gpu_runs, gpu_field; /* The straight runs alone. */
    txe_front *front;              /* Null until it is first needed. */
    txe_buffer heap, buckets[TXE_BUCKETS], path_cells, points;
};

static inline int txe_plan_index(const txe_planner *planner, int x, int y) {
    return (y + 1) * planner->stride + x + 1;
}

static inline int txe_plan_x(const txe_planner *planner, int cell) {
    return cell % planner->stride - 1;
}

static inline int txe_plan_y(const txe_planner *planner, int cell) {
    return cell / planner->stride - 1;
}

static inline bool txe_plan_is_open(const txe_planner *planner, int cell) {
    return planner->ground[cell] <= TXE_GROUND_CORNER;
}

static inline int txe_plan_run(const txe_planner *planner, int cell, int direction) {
    return planner->runs[direction % 2][cell][direction / 2];
}

static inline int txe_plan_closeness(const txe_planner *planner, int cell) {
    return (int)planner->field[cell];
}

/* Of a step from a cell with this cost. */
static inline int txe_plan_step(const txe_planner *planner, int cost, bool diagonal) {
    if (planner->costs)
        return (diagonal ? TXE_DIAGONAL_TENTH : TXE_STRAIGHT_TENTH) * (10 + cost);
    return diagonal ? TXE_DIAGONAL_STEP : TXE_STRAIGHT_STEP;
}

/* Finds the cell of a place, and returns what is wrong with it as a start. */
txe_path_outcome txe_plan_locate(int *cell, const txe_planner *planner, txe_point place);

/* For a map without costs, whose field holds just the goal: marks enough cells that each one with
 * a way lies less than TXE_MARK_SPACING straight steps along it from a mark. */
txe_status txe_plan_mark_skeleton(txe_planner *planner, int goal);

/* For a map with costs, whose field holds just the goal: fills in the field. */
txe_status txe_plan_search(txe_planner *planner, int goal);

/* For a map with costs: leaves the field in `gpu_field`, unless that takes too long. */
txe_status txe_plan_advance_front(bool *settled, txe_planner *planner, int goal,
                                  double most_seconds);
void txe_plan_forget_front(txe_planner *planner);

txe_status txe_plan_compute_field(txe_planner *planner, int goal);

/* Sends the cells within the rim, of 1 or 4 bytes each. */
txe_status txe_plan_upload(txe_image *image, const txe_planner *planner, const void *cells,
                           size_t size);

#endif
