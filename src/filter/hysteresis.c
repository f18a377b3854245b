#include "filter/hysteresis.h"

typedef struct {
    txe_edge_grid grid;
    int pending_count;
} flood;

static uint64_t widened(uint64_t bits) {
    return bits | bits << 1 | bits >> 1;
}

static void promote(flood *flood, int index, uint64_t reached) {
    txe_edge_cell *cell = &flood->grid.cells[index];
    if (!(reached &= cell->weak))
        return;
    do {
        cell->strong |= reached;
        cell->weak ^= reached;
    } while ((reached = widened(reached) & cell->weak));
    if (!flood->grid.is_pending[index]) {
        flood->grid.is_pending[index] = true;
        flood->grid.pending[flood->pending_count++] = index;
    }
}

static inline void spread(flood *flood, int index) {
    uint64_t strong = flood->grid.cells[index].strong;
    int columns = flood->grid.columns;
    for (int near = index - columns; near <= index + columns; near += columns)
        promote(flood, near, widened(strong));
    if (!(strong << 63 | strong >> 63))
        return;
    for (int near = index - columns; near <= index + columns; near += columns) {
        promote(flood, near - 1, strong << 63);
        promote(flood, near + 1, strong >> 63);
    }
}

void txe_hysteresis(const txe_edge_grid *grid) {
    flood flood = {*grid, 0};
    for (int start = 0; start < grid->columns * grid->rows; start++) {
        if (grid->cells[start].strong)
            spread(&flood, start);
        while (flood.pending_count > 0) {
            int index = grid->pending[--flood.pending_count];
            grid->is_pending[index] = false;
            /* The scan has yet to come to the later cells. */
            if (index <= start)
                spread(&flood, index);
        }
    }
}
