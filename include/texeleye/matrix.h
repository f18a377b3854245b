/* Matrices that live on the GPU. An element is a signed 24-bit number and a power of two that the
 * library picks. docs/matrices.md has the error bounds.
 *
 * Operations queue work and never wait, so an overflow is reported by txe_matrix_download(), of
 * that result or of any made from it. `dst` may be an operand, and a failed call leaves it as it
 * was. A result holds integers if every operand does, and otherwise floats. */
#ifndef TEXELEYE_MATRIX_H
#define TEXELEYE_MATRIX_H

#include <texeleye/context.h>

TXE_BEGIN_API

#define TXE_MATRIX_MAX_SIDE 2048

/* The range of a matrix of integers. */
#define TXE_MATRIX_MIN_INTEGER (-8388608)
#define TXE_MATRIX_MAX_INTEGER 8388607

typedef enum {
    TXE_ELEMENT_FLOAT,
    TXE_ELEMENT_DOUBLE,
    TXE_ELEMENT_INT32,
    TXE_ELEMENT_INT64,
} txe_element_type;

/* Numbers in the caller's memory. The steps count elements, and may be negative. */
typedef struct {
    txe_element_type type;
    int rows, columns;
    void *elements; /* Points at row 0, column 0. */
    ptrdiff_t row_step, column_step;
} txe_matrix_view;

/* A view of a C array: one row after another. */
TXE_ONLY_POINTS
txe_matrix_view txe_matrix_view_of(const void *elements, txe_element_type type, int rows,
                                   int columns);

typedef struct txe_matrix txe_matrix;

/* An empty matrix: whatever writes to it sets its shape. NULL if memory ran out, which any call
 * that is given the NULL then reports. */
txe_matrix *txe_matrix_create(txe_context *ctx);
void txe_matrix_destroy(txe_matrix *matrix);

int txe_matrix_rows(const txe_matrix *matrix);
int txe_matrix_columns(const txe_matrix *matrix);
bool txe_matrix_holds_integers(const txe_matrix *matrix);

/* The view's type decides between integers and floats. Its memory is free on return. A NaN or an
 * infinity is TXE_ERR_ARGUMENT, and a number out of range TXE_ERR_LIMIT. */
txe_status txe_matrix_upload(txe_matrix *dst, const txe_matrix_view *src);

/* Waits, and fills a view of the same shape; one of integers takes only integers. After an
 * overflow it gives TXE_ERR_LIMIT, and writes nothing. */
txe_status txe_matrix_download(const txe_matrix_view *dst, const txe_matrix *src);

/* A product of integers is exact whenever it is in range, however large its partial sums are. */
txe_status txe_matrix_multiply(txe_matrix *dst, const txe_matrix *a, const txe_matrix *b);

txe_status txe_matrix_add(txe_matrix *dst, const txe_matrix *a, const txe_matrix *b);
txe_status txe_matrix_subtract(txe_matrix *dst, const txe_matrix *a, const txe_matrix *b);
txe_status txe_matrix_transpose(txe_matrix *dst, const txe_matrix *src);

/* Integers stay integers if the factor is whole. */
txe_status txe_matrix_scale(txe_matrix *dst, const txe_matrix *src, double factor);

/* The same numbers as floats, whose results may pass 24 bits. It costs nothing. */
txe_status txe_matrix_to_floats(txe_matrix *dst, const txe_matrix *src);

TXE_END_API
#endif
