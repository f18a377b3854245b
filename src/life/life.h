#ifndef TXE_LIFE_H
#define TXE_LIFE_H

#include <texeleye/life.h>

#include "core/image.h"

enum {
    TXE_LIFE_ROWS = 3 /* Of cells, in a texel. */
};

/* The texture has a margin around the board, so that a step needs no logic for borders. With dead
 * edges the margin stays empty. On a torus it holds a copy of the opposite side, which goes wrong
 * from the outside in, one cell in each generation, and is renewed just in time. */
struct txe_life {
    txe_life_opts opts;
    txe_image texels; /* See shaders-es2/life/life_cells.glsl. */
    txe_image table;
    int margin;      /* Texels. */
    int good_margin; /* Cells. */
};

/* What becomes of a column of cells in each neighbourhood. */
txe_status txe_life_make_table(txe_image *table, txe_life_rule rule);

#endif
