#include "tests/matrix/reference.h"

#include "core/context.h"

static txe_matrix *made[64];
static int made_count;

table zeros(int rows, int columns) {
    return (table){rows, columns, test_alloc(sizeof(double) * rows * columns)};
}

table table_of(int rows, int columns, const double *values) {
    table result = zeros(rows, columns);
    memcpy(result.at, values, sizeof *values * rows * columns);
    return result;
}

table random_floats(txe_random *random, int rows, int columns, double low, double high) {
    table result = zeros(rows, columns);
    for (int i = 0; i < rows * columns; i++)
        result.at[i] = low + (high - low) * txe_random_uniform(random);
    return result;
}

table random_integers(txe_random *random, int rows, int columns, int most) {
    table result = zeros(rows, columns);
    for (int i = 0; i < rows * columns; i++)
        result.at[i] = txe_random_below(random, 2 * most + 1) - most;
    return result;
}

table product_of(table a, table b) {
    table result = zeros(a.rows, b.columns);
    for (int i = 0; i < a.rows * b.columns; i++) {
        double sum = 0, lost = 0;
        for (int k = 0; k < a.columns; k++) {
            double term = a.at[i / b.columns * a.columns + k] * b.at[k * b.columns + i % b.columns];
            double next = sum + term;
            lost += fabs(sum) > fabs(term) ? sum - next + term : term - next + sum;
            sum = next;
        }
        result.at[i] = sum + lost;
    }
    return result;
}

txe_matrix *test_matrix(txe_context *ctx) {
    CHECK(made_count < TXE_COUNT(made));
    txe_matrix *matrix = made[made_count++] = txe_matrix_create(ctx);
    CHECK(matrix);
    return matrix;
}

void destroy_test_matrices(void) {
    while (made_count)
        txe_matrix_destroy(made[--made_count]);
}

static txe_matrix *uploaded(txe_context *ctx, txe_matrix_view view) {
    txe_matrix *matrix = test_matrix(ctx);
    CHECK_OK(ctx, txe_matrix_upload(matrix, &view));
    return matrix;
}

txe_matrix *as_floats(txe_context *ctx, table values) {
    return uploaded(ctx,
                    txe_matrix_view_of(values.at, TXE_ELEMENT_DOUBLE, values.rows, values.columns));
}

txe_matrix *as_integers(txe_context *ctx, table values) {
    int32_t *whole = test_alloc(sizeof *whole * values.rows * values.columns);
    for (int i = 0; i < values.rows * values.columns; i++)
        whole[i] = (int32_t)values.at[i];
    return uploaded(ctx, txe_matrix_view_of(whole, TXE_ELEMENT_INT32, values.rows, values.columns));
}

void check_matrix(const txe_matrix *matrix, table expected, double tolerance) {
    table got = zeros(expected.rows, expected.columns);
    txe_matrix_view view = txe_matrix_view_of(got.at, TXE_ELEMENT_DOUBLE, got.rows, got.columns);
    CHECK_OK(matrix->texels.ctx, txe_matrix_download(&view, matrix));
    double largest = 0;
    int worst = 0;
    for (int i = 0; i < got.rows * got.columns; i++) {
        largest = fmax(largest, fabs(expected.at[i]));
        if (!(fabs(got.at[i] - expected.at[i]) <= fabs(got.at[worst] - expected.at[worst])))
            worst = i;
    }
    CHECK_THAT(fabs(got.at[worst] - expected.at[worst]) <= tolerance * largest,
               "row %d, column %d is %.9g, not %.9g", worst / got.columns, worst % got.columns,
               got.at[worst], expected.at[worst]);
}

void check_overflowed(const txe_matrix *matrix) {
    table got = zeros(txe_matrix_rows(matrix), txe_matrix_columns(matrix));
    txe_matrix_view view = txe_matrix_view_of(got.at, TXE_ELEMENT_DOUBLE, got.rows, got.columns);
    CHECK_FAILS(matrix->texels.ctx, txe_matrix_download(&view, matrix), TXE_ERR_LIMIT, "overflow");
}
