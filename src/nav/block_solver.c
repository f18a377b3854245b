#include "nav/block_solver.h"

typedef struct {
    int column;
    txe_mat3 value;
} block;

txe_status txe_block_system_reset(txe_block_system *system, int count, txe_error *error) {
    TXE_TRY(txe_buffer_reserve(&system->rows, count * sizeof(txe_block_row), error));
    TXE_TRY(txe_buffer_reserve(&system->order, count * sizeof(int), error));
    for (int i = 0; i < count; i++) {
        txe_block_row *row = txe_block_system_row(system, i);
        *row = (txe_block_row){.blocks = i < system->rows_made ? row->blocks : (txe_buffer){}};
    }
    system->count = count;
    system->rows_made = txe_max(system->rows_made, count);
    return TXE_OK;
}

void txe_block_system_free(txe_block_system *system) {
    for (int i = 0; i < system->rows_made; i++)
        txe_buffer_free(&txe_block_system_row(system, i)->blocks);
    txe_buffer_free(&system->rows);
    txe_buffer_free(&system->order);
}

static txe_status append(txe_block_row *row, block added, txe_error *error) {
    TXE_TRY(txe_buffer_reserve(&row->blocks, (row->block_count + 1) * sizeof added, error));
    ((block *)row->blocks.data)[row->block_count++] = added;
    return TXE_OK;
}

txe_status txe_block_system_couple(txe_block_system *system, int row, int column, txe_mat3 value,
                                   txe_error *error) {
    TXE_TRY(append(txe_block_system_row(system, row), (block){column, value}, error));
    return append(txe_block_system_row(system, column), (block){row, txe_mat3_transposed(value)},
                  error);
}

/* Takes the pivot's unknown out of a neighbour's row. The pivot's diagonal is already inverted. */
static txe_status subtract_pivot(txe_block_system *system, int index, int pivot_index,
                                 txe_error *error) {
    txe_block_row *row = txe_block_system_row(system, index);
    const txe_block_row *pivot = txe_block_system_row(system, pivot_index);
    size_t most = (size_t)row->block_count + pivot->block_count;
    TXE_TRY(txe_buffer_reserve(&row->blocks, most * sizeof(block), error));
    block *own = row->blocks.data;
    const block *theirs = pivot->blocks.data;
    for (int i = 0; i < row->block_count; i++)
        txe_block_system_row(system, own[i].column)->slot = i;

    txe_mat3 factor = txe_mat3_product(own[pivot->slot].value, pivot->diagonal);
    txe_vec3_add(&row->value, -1, txe_mat3_apply(factor, pivot->value));
    for (int i = 0; i < pivot->block_count; i++) {
        int column = theirs[i].column, slot = txe_block_system_row(system, column)->slot;
        if (column != index && (slot >= row->block_count || own[slot].column != column)) {
            slot = row->block_count++;
            own[slot] = (block){.column = column};
        }
        txe_mat3_add(column == index ? &row->diagonal : &own[slot].value, -1,
                     txe_mat3_product(factor, theirs[i].value));
    }
    own[pivot->slot] = own[--row->block_count];
    return TXE_OK;
}

static txe_status eliminate(txe_block_system *system, int index, txe_error *error) {
    txe_block_row *pivot = txe_block_system_row(system, index);
    const block *blocks = pivot->blocks.data;
    system->work += (int64_t)pivot->block_count * pivot->block_count;
    pivot->diagonal = txe_mat3_inverse(pivot->diagonal);
    for (int i = 0; i < pivot->block_count; i++)
        TXE_TRY(subtract_pivot(system, blocks[i].column, index, error));
    return TXE_OK;
}

static void substitute(const txe_block_system *system, txe_block_row *row) {
    const block *blocks = row->blocks.data;
    for (int i = 0; i < row->block_count; i++) {
        txe_vec3 known = txe_block_system_row(system, blocks[i].column)->value;
        txe_vec3_add(&row->value, -1, txe_mat3_apply(blocks[i].value, known));
    }
    row->value = txe_mat3_apply(row->diagonal, row->value);
}

txe_status txe_block_system_solve(txe_block_system *system, txe_error *error) {
    int *order = system->order.data, done = 0;
    for (int i = 0; i < system->count; i++)
        order[i] = i;
    for (int most_neighbours = 1; done < system->count;) {
        int done_before = done;
        for (int i = done; i < system->count; i++) {
            int index = order[i];
            if (txe_block_system_row(system, index)->block_count > most_neighbours)
                continue;
            TXE_TRY(eliminate(system, index, error));
            order[i] = order[done];
            order[done++] = index;
        }
        /* A sweep that finds little is not worth repeating. */
        most_neighbours += 16 * (done - done_before) <= system->count - done;
    }
    while (done--)
        substitute(system, txe_block_system_row(system, order[done]));
    return TXE_OK;
}
