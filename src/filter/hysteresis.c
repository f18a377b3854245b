/* One sweep without branches settles most pixels. A flood fill then follows the chains that turn
 * back against the sweep. */
#include "filter/hysteresis.h"

constexpr uint64_t CELL_ENDS = 1 | (uint64_t)1 << 63;

typedef struct {
    txe_edge_grid grid;
    int pending_count; /* Cells with new strong pixels that their neighbours have not seen. */
} flood;

static uint64_t widened(uint64_t bits) {
    return bits | bits << 1 | bits >> 1;
}

/* Grows `seeds` along their runs of weak bits: a carry takes them all the way up, and three
 * doublings seven bits down. */
static uint64_t grown(uint64_t seeds, uint64_t weak) {
    seeds |= ((weak + seeds) ^ weak) & weak;
    seeds |= seeds >> 1 & weak;
    weak &= weak >> 1;
    seeds |= seeds >> 2 & weak;
    weak &= weak >> 2;
    return seeds | (seeds >> 4 & weak);
}

static uint64_t strong_in_column(const txe_edge_cell *cell, int columns) {
    return cell[-columns].strong | cell->strong | cell[columns].strong;
}

static void sweep_up(flood *flood) {
    int columns = flood->grid.columns, index = columns * flood->grid.rows - 1, count = 0;
    txe_edge_cell *cell = flood->grid.cells + index;
    uint64_t right = 0, here = 0;
    for (; index >= 0; index--, cell--) {
        uint64_t left = strong_in_column(cell - 1, columns), weak = cell->weak;
        uint64_t reached = grown((widened(here) | left >> 63 | right << 63) & weak, weak);
        cell->weak = weak ^= reached;
        cell->strong |= reached;
        uint64_t missed = (widened(reached) & (weak | cell[columns].weak)) | (reached & CELL_ENDS);
        flood->grid.pending[count] = index;
        count += flood->grid.is_pending[index] = missed != 0;
        right = here;
        here = left;
    }
    flood->pending_count = count;
}

static void promote(flood *flood, int index, uint64_t reached) {
    txe_edge_cell *cell = &flood->grid.cells[index];
    if (!(reached & cell->weak))
        return;
    reached = grown(reached & cell->weak, cell->weak);
    cell->strong |= reached;
    cell->weak ^= reached;
    if (!flood->grid.is_pending[index]) {
        flood->grid.is_pending[index] = true;
        flood->grid.pending[flood->pending_count++] = index;
    }
}

void txe_hysteresis(const txe_edge_grid *grid) {
    flood flood = {*grid, 0};
    sweep_up(&flood);
    while (flood.pending_count > 0) {
        int index = grid->pending[--flood.pending_count], columns = grid->columns;
        grid->is_pending[index] = false;
        uint64_t strong = grid->cells[index].strong;
        for (int near = index - columns; near <= index + columns; near += columns) {
            promote(&flood, near - 1, strong << 63);
            promote(&flood, near, widened(strong));
            promote(&flood, near + 1, strong >> 63);
        }
    }
}
