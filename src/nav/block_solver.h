/* Solves a sparse, symmetric, positive definite system of 3x3 blocks. It eliminates the unknowns
 * with the fewest neighbours first, which leaves little fill in a graph of chains and loops.
 * SuiteSparse would do as well, but the smallest build links only libc, libm, EGL and GLESv2. */
#ifndef TXE_NAV_BLOCK_SOLVER_H
#define TXE_NAV_BLOCK_SOLVER_H

#include "base/buffer.h"
#include "nav/matrix3.h"

typedef struct {
    txe_mat3 diagonal;
    txe_vec3 value;    /* The right-hand side, and after solving the unknown. */
    txe_buffer blocks; /* The rest of the row. */
    int block_count;
    int slot; /* Scratch: where this unknown is in the row that is being updated. */
} txe_block_row;

/* Start from {}. The memory is reused from one system to the next. */
typedef struct {
    txe_buffer rows, order;
    int count, rows_made;
    int64_t work; /* Products of blocks in all solutions so far. */
} txe_block_system;

/* Makes the system `count` rows of zeros. */
txe_status txe_block_system_reset(txe_block_system *system, int count, txe_error *error);

static inline txe_block_row *txe_block_system_row(const txe_block_system *system, int row) {
    return (txe_block_row *)system->rows.data + row;
}

/* Sets a block off the diagonal and its mirror image. Give each pair once. */
txe_status txe_block_system_couple(txe_block_system *system, int row, int column, txe_mat3 block,
                                   txe_error *error);

/* Uses the matrix up. */
txe_status txe_block_system_solve(txe_block_system *system, txe_error *error);
void txe_block_system_free(txe_block_system *system);

#endif
