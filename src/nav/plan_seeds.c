/* Where all cells cost the same, a shortest way turns only at the corners of obstacles. Following
 * it from corner to corner is the one serial part of a field, and corners are few, so the CPU
 * solves them, and the GPU spreads from all of them at once, however long the maze. */
#include <string.h>

#include "nav/plan.h"
#include "nav/plan_heap.h"

typedef struct {
    txe_planner *planner;
    int waiting; /* In the heap. */
} search;

/* How far a straight line gets before it stops at a wall or arrives at a corner. */
typedef struct {
    int open_steps; /* Not counting the one onto a corner. */
    int corner;     /* 0 if it is a wall. */
} ray;

static inline ray cast(const txe_planner *planner, int cell, int direction) {
    for (int steps = 0;;) {
        int run = txe_plan_run(planner, cell, direction);
        steps += run;
        cell += run * planner->offsets[direction];
        if (run && planner->ground[cell] == TXE_GROUND_CORNER)
            return (ray){steps - 1, cell};
        if (run < TXE_LONGEST_RUN)
            return (ray){steps, 0};
    }
}

static inline void offer(search *state, int cell, int closeness) {
    txe_planner *planner = state->planner;
    if (cell && closeness > (int)planner->field[cell]) {
        planner->field[cell] = closeness;
        txe_heap_push(planner->heap.data, &state->waiting, (txe_heap_item){closeness, cell});
    }
}

/* Offers the corners between a diagonal and one of its sides that no other corner comes before. */
static void sweep(search *state, txe_heap_item from, int diagonal, int length, int side,
                  int width) {
    for (int i = 1; i <= length && width > 0; i++) {
        ray out = cast(state->planner, from.cell + i * state->planner->offsets[diagonal], side);
        if (out.open_steps >= width)
            continue;
        width = out.open_steps;
        offer(state, out.corner,
              from.key - i * TXE_DIAGONAL_STEP - (width + 1) * TXE_STRAIGHT_STEP);
    }
}

static void expand(search *state, txe_heap_item from) {
    ray rays[TXE_DIRECTIONS];
    for (int direction = 0; direction < TXE_DIRECTIONS; direction++) {
        ray out = rays[direction] = cast(state->planner, from.cell, direction);
        int step = direction % 2 ? TXE_DIAGONAL_STEP : TXE_STRAIGHT_STEP;
        offer(state, out.corner, from.key - (out.open_steps + 1) * step);
    }
    for (int diagonal = 1; diagonal < TXE_DIRECTIONS; diagonal += 2) {
        int right = diagonal - 1, left = (diagonal + 1) % TXE_DIRECTIONS;
        sweep(state, from, diagonal, rays[diagonal].open_steps, right, rays[right].open_steps);
        sweep(state, from, diagonal, rays[diagonal].open_steps, left, rays[left].open_steps);
    }
}

static txe_status add_seed(txe_planner *planner, txe_heap_item item) {
    TXE_TRY(txe_buffer_reserve(&planner->seeds, (planner->seed_count + 1) * sizeof(float[3]),
                               txe_error_of(planner->ctx)));
    float *seed = ((float(*)[3])planner->seeds.data)[planner->seed_count++];
    seed[0] = (float)txe_plan_x(planner, item.cell);
    seed[1] = (float)txe_plan_y(planner, item.cell);
    seed[2] = (float)item.key;
    return TXE_OK;
}

txe_status txe_plan_seed(txe_planner *planner, int goal) {
    txe_heap_item item = {TXE_AT_GOAL, goal};
    memset(planner->field, 0, planner->cell_count * sizeof *planner->field);
    planner->field[goal] = TXE_AT_GOAL;
    planner->seed_count = 0;
    if (planner->costs)
        return add_seed(planner, item);

    size_t most_offers = (size_t)TXE_DIRECTIONS * (planner->stride + 1);
    for (search state = {planner, 0};; item = txe_heap_pop(planner->heap.data, &state.waiting)) {
        if (item.key == (int)planner->field[item.cell]) {
            TXE_TRY(txe_buffer_reserve(&planner->heap, (state.waiting + most_offers) * sizeof item,
                                       txe_error_of(planner->ctx)));
            TXE_TRY(add_seed(planner, item));
            expand(&state, item);
        }
        if (state.waiting == 0)
            return TXE_OK;
    }
}
