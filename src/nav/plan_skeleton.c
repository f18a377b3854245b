/* Where all cells cost the same, a shortest way turns only at the corners of obstacles, and may
 * leave each by its diagonal steps first. Going from corner to corner is the one serial part of a
 * field, so the CPU does it, and leaves marks along its lines from which the GPU fills in every
 * cell at once, however long the maze. */
#include <limits.h>

#include "nav/plan.h"
#include "nav/plan_heap.h"

typedef struct {
    txe_planner *planner;
    int waiting; /* In the heap, whose keys are a closeness and then the direction of arrival. */
} search;

/* How far a line gets before it stops at a wall or arrives at a corner. */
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

static inline void offer(search *state, int corner, int closeness, int arrival) {
    txe_planner *planner = state->planner;
    if (corner && closeness > (int)planner->field[corner]) {
        planner->field[corner] = closeness;
        txe_heap_push(planner->heap.data, &state->waiting,
                      (txe_heap_item){closeness * TXE_DIRECTIONS + arrival, corner});
    }
}

/* False if a better way has been here, which then is better for all that lies behind too. */
static inline bool mark(const txe_planner *planner, int cell, int closeness) {
    if (closeness <= 0 || closeness < (int)planner->field[cell])
        return false;
    planner->field[cell] = closeness;
    return true;
}

/* A cell that lines start from. */
typedef struct {
    int cell, x, y, closeness;
} spot;

/* Follows a straight line for at most `width` steps, and returns how many of them are of use. */
static inline int follow_line(search *state, spot from, int side, int width, int arrival) {
    const txe_planner *planner = state->planner;
    ray out = cast(planner, from.cell, side);
    int along = side % 4 ? from.y : from.x, reach = txe_min(width, out.open_steps);
    int first = 1 + ((side < 4 ? -along - 1 : along - 1) & (TXE_MARK_SPACING - 1));
    for (int i = first; i <= reach; i += TXE_MARK_SPACING)
        if (!mark(planner, from.cell + i * planner->offsets[side],
                  from.closeness - i * TXE_STRAIGHT_STEP))
            return i - 1;
    if (reach < width)
        offer(state, out.corner, from.closeness - (reach + 1) * TXE_STRAIGHT_STEP, arrival);
    return reach;
}

/* Covers what lies between a diagonal and its two sides, and behind no other corner. */
static void sweep(search *state, spot at, int diagonal, int right_width, int left_width) {
    const txe_planner *planner = state->planner;
    ray out = cast(planner, at.cell, diagonal);
    int dx = diagonal == 1 || diagonal == 7 ? 1 : -1, dy = diagonal < 4 ? 1 : -1;
    for (int i = 0; i < out.open_steps; i++) {
        at = (spot){at.cell + planner->offsets[diagonal], at.x + dx, at.y + dy,
                    at.closeness - TXE_DIAGONAL_STEP};
        if (!mark(planner, at.cell, at.closeness))
            return;
        if (right_width)
            right_width = follow_line(state, at, diagonal - 1, right_width, diagonal);
        if (left_width)
            left_width =
                follow_line(state, at, (diagonal + 1) % TXE_DIRECTIONS, left_width, diagonal);
    }
    offer(state, out.corner, at.closeness - TXE_DIAGONAL_STEP, diagonal);
}

/* Leaves a cell in each direction that is at most `most_turn` eighths from that of arrival. */
static void expand(search *state, int cell, int arrival, int most_turn) {
    const txe_planner *planner = state->planner;
    spot from = {cell, txe_plan_x(planner, cell), txe_plan_y(planner, cell),
                 (int)planner->field[cell]};
    unsigned fan = ((2U << 2 * most_turn) - 1) << (arrival - most_turn + 8) % TXE_DIRECTIONS;
    fan |= fan >> TXE_DIRECTIONS;
    int widths[TXE_DIRECTIONS];
    for (int side = 0; side < TXE_DIRECTIONS; side += 2)
        widths[side] = fan >> side & 1 ? follow_line(state, from, side, INT_MAX, side) : 0;
    for (int diagonal = 1; diagonal < TXE_DIRECTIONS; diagonal += 2)
        if (fan >> diagonal & 1)
            sweep(state, from, diagonal, widths[diagonal - 1],
                  widths[(diagonal + 1) % TXE_DIRECTIONS]);
}

static txe_status make_room(const search *state) {
    txe_planner *planner = state->planner;
    size_t most_offers = (size_t)TXE_DIRECTIONS * planner->stride;
    return txe_buffer_reserve(&planner->heap,
                              (state->waiting + most_offers) * sizeof(txe_heap_item),
                              txe_error_of(planner->ctx));
}

txe_status txe_plan_mark_skeleton(txe_planner *planner, int goal) {
    search state = {planner, 0};
    TXE_TRY(make_room(&state));
    expand(&state, goal, 0, TXE_DIRECTIONS / 2);
    while (state.waiting) {
        txe_heap_item item = txe_heap_pop(planner->heap.data, &state.waiting);
        int arrival = item.key % TXE_DIRECTIONS;
        if (item.key / TXE_DIRECTIONS != (int)planner->field[item.cell])
            continue;
        TXE_TRY(make_room(&state));
        /* A sharper turn could be cut short. */
        expand(&state, item.cell, arrival, arrival % 2 ? 1 : 2);
    }
    return TXE_OK;
}
