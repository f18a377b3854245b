/* Canny's last step, on bits. Following a chain is serial work, which a GPU could only do with
 * as many passes as the chain is long. */
#ifndef TXE_HYSTERESIS_H
#define TXE_HYSTERESIS_H

#include "base/base.h"

/* 64 pixels of a row, the leftmost in the lowest bit. No pixel is both weak and strong. */
typedef struct {
    uint64_t weak, strong;
} txe_edge_cell;

typedef struct {
    /* Each row ends with an empty cell, and `columns` + 1 more lie before and after the rows. */
    txe_edge_cell *cells;
    int columns, rows; /* The empty cell counts. */
    /* Scratch room, with an entry for each cell. */
    int *pending;
    bool *is_pending;
} txe_edge_grid;

/* Makes strong every weak pixel that a chain of 8-neighbours joins to a strong one. The time
 * grows with the number of pixels, whatever the chains' shape. */
void txe_hysteresis(const txe_edge_grid *grid);

#endif
