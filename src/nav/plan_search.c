/* The field of a map with costs, on the CPU: Dijkstra's search, with buckets in place of a heap. A
 * bucket is as wide as the cheapest step, so none of its cells can improve another, and their order
 * is free. */
#include "nav/plan.h"

enum {
    BUCKET_WIDTH = 10 * TXE_STRAIGHT_TENTH
};

static_assert(TXE_DIAGONAL_TENTH * (10 + UINT8_MAX) < BUCKET_WIDTH * (TXE_BUCKETS - 1),
              "no step goes round the ring");

static inline unsigned bucket_of(int closeness) {
    return (unsigned)(TXE_AT_GOAL - closeness) / BUCKET_WIDTH;
}

static inline txe_status enqueue(txe_planner *planner, int *counts, int cell, unsigned bucket) {
    txe_buffer *cells = &planner->buckets[bucket %= TXE_BUCKETS];
    size_t needed = (counts[bucket] + 1) * sizeof cell;
    if (needed > cells->capacity)
        TXE_TRY(txe_buffer_reserve(cells, needed, txe_error_of(planner->ctx)));
    ((int *)cells->data)[counts[bucket]++] = cell;
    return TXE_OK;
}

static inline txe_status raise_neighbours(txe_planner *planner, int *counts, int cell) {
    int closeness = (int)planner->field[cell];
#pragma GCC unroll 8
    for (int direction = 0; direction < TXE_DIRECTIONS; direction++) {
        int next = cell + planner->offsets[direction], before = (int)planner->field[next];
        int offered = closeness - txe_plan_step(planner, planner->costs[next], direction % 2);
        if (offered <= before || !txe_plan_run(planner, cell, direction))
            continue;
        planner->field[next] = offered;
        if (!before || bucket_of(offered) != bucket_of(before))
            TXE_TRY(enqueue(planner, counts, next, bucket_of(offered)));
    }
    return TXE_OK;
}

txe_status txe_plan_search(txe_planner *planner, int goal) {
    int counts[TXE_BUCKETS] = {};
    TXE_TRY(enqueue(planner, counts, goal, 0));
    for (unsigned now = 0, last_used = 0; now < last_used + TXE_BUCKETS; now++) {
        int *count = &counts[now % TXE_BUCKETS];
        const int *cells = planner->buckets[now % TXE_BUCKETS].data;
        for (last_used = *count ? now : last_used; *count > 0;) {
            int cell = cells[--*count];
            if (bucket_of((int)planner->field[cell]) == now)
                TXE_TRY(raise_neighbours(planner, counts, cell));
        }
    }
    return TXE_OK;
}
