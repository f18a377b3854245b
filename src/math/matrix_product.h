/* Products of matrices' texels. `dst` is no operand, and the shapes have been checked. */
#ifndef TXE_MATRIX_PRODUCT_H
#define TXE_MATRIX_PRODUCT_H

#include "math/matrix.h"

/* Some of the columns of `a`, and the same rows of `b`. */
typedef struct {
    const txe_image *a, *b;
    int first, depth;
} txe_factors;

typedef struct {
    /* A vertex sums a square of results this many a side, and so uses each number that it fetches
     * as many times. With 1, each fragment sums its own result. */
    int tile;
    bool quick; /* Trusts the GPU to round to nearest, and to give exact powers of two. */
} txe_product_method;

/* The fastest method for these shapes that this GPU gets right. */
txe_status txe_choose_product(txe_product_method *out, txe_factors factors);

/* Whole numbers are exact while every partial sum stays within 2^23. */
txe_status txe_product_of_floats(txe_image *dst, txe_factors factors, txe_product_method method);

txe_status txe_product_of_integers(txe_image *dst, const txe_matrix *a, const txe_matrix *b,
                                   txe_product_method method);

#endif
