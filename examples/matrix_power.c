/* Where a robot that wanders along a corridor ends up. Squaring the matrix of its moves doubles
 * the number of steps, and nothing comes back from the GPU until the end. */
#include <stdio.h>

#include <texeleye/matrix.h>

enum {
    CELLS = 200,
    SQUARINGS = 8
};

int main(void) {
    static float chances[CELLS][CELLS];
    for (int from = 0; from < CELLS; from++) {
        chances[from][from + (from < CELLS - 1)] += 0.625F;
        chances[from][from - (from > 0)] += 0.375F;
    }
    txe_matrix_view view = txe_matrix_view_of(chances, TXE_ELEMENT_FLOAT, CELLS, CELLS);

    txe_context *gpu;
    txe_status status = txe_context_create(&gpu, NULL);
    txe_matrix *moves = txe_matrix_create(gpu);
    if (status == TXE_OK)
        status = txe_matrix_upload(moves, &view);
    for (int i = 0; i < SQUARINGS && status == TXE_OK; i++)
        status = txe_matrix_multiply(moves, moves, moves);
    if (status == TXE_OK)
        status = txe_matrix_download(&view, moves);

    if (status == TXE_OK) {
        double mean = 0;
        for (int to = 0; to < CELLS; to++)
            mean += chances[0][to] * (double)to;
        printf("{\"steps\": %d, \"mean_cell\": %.2f}\n", 1 << SQUARINGS, mean);
    } else {
        fprintf(stderr, "matrix_power: %s\n", txe_message(gpu));
    }
    txe_matrix_destroy(moves);
    txe_context_destroy(gpu);
    return status != TXE_OK;
}
