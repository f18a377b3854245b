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
    TXE_AT_GOAL = (1 << 24) - 1, /* See plan_field.glsl. */
    TXE_LONGEST_RUN = 255,
    TXE_DIRECTIONS = 8, /* Anticlockwise from +x, so the odd ones are diagonal. */
};

typedef enum {
    TXE_GROUND_OPEN,
    TXE_GROUND_CORNER, /* Open, and a shortest way may turn here. */
    TXE_GROUND_TOO_CLOSE,
    TXE_GROUND_BLOCKED,
} txe_ground;

typedef uint8_t txe_runs[4];

struct txe_planner {
    txe_context *ctx;
    txe_grid grid; /* Without its cells. */
    int stride, cell_count;
    int offsets[TXE_DIRECTIONS];
    uint8_t *ground;
    uint8_t *costs;    /* May be NULL. */
    txe_runs *runs[2]; /* Straight and diagonal: the steps to a wall, a corner or another cost. */
    int longest_runs[2];

    bool has_goal;
    txe_path_outcome goal_outcome;
    uint32_t *field; /* The texels of the field. */

    txe_image gpu_runs[2], gpu_costs, gpu_field;
    txe_mesh *mesh;
    txe_readback *readback;
    txe_buffer seeds, heap, path_cells, points;
    int seed_count;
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
    return (int)(planner->field[cell] & TXE_AT_GOAL);
}

/* Finds the cell of a place, and returns what is wrong with it as a start. */
txe_path_outcome txe_plan_locate(int *cell, const txe_planner *planner, txe_point place);

/* Fills `seeds` with x, y and closeness of the goal and of each corner that has a way to it. */
txe_status txe_plan_seed(txe_planner *planner, int goal);

/* Spreads the seeds over the map, and brings the field back. */
txe_status txe_plan_spread(txe_planner *planner);

#endif
