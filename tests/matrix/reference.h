/* Matrices of doubles on the host. The harness frees them when the case ends. */
#ifndef TESTS_MATRIX_REFERENCE_H
#define TESTS_MATRIX_REFERENCE_H

#include "math/matrix.h"
#include "tests/support/harness.h"

typedef struct {
    int rows, columns;
    double *at;
} table;

table zeros(int rows, int columns);
table table_of(int rows, int columns, const double *values);
#define TABLE(rows, columns, ...) table_of(rows, columns, (double[(rows) * (columns)]){__VA_ARGS__})
table random_floats(txe_random *random, int rows, int columns, double low, double high);
table random_integers(txe_random *random, int rows, int columns, int most);

/* Exact for integers of up to 24 bits, wherever the result fits a double. */
table product_of(table a, table b);

txe_matrix *test_matrix(txe_context *ctx);
txe_matrix *as_floats(txe_context *ctx, table values);
txe_matrix *as_integers(txe_context *ctx, table values);
void destroy_test_matrices(void);

/* `tolerance` is a share of the largest expected size. */
void check_matrix(const txe_matrix *matrix, table expected, double tolerance);
void check_overflowed(const txe_matrix *matrix);

#endif
