/* The inside of a matrix. shaders-es2/math/matrix_element.glsl describes its texels. */
#ifndef TXE_MATH_MATRIX_H
#define TXE_MATH_MATRIX_H

#include <texeleye/matrix.h>

#include "core/image.h"

/* Floats stay below the first. Below the second they have fewer than 24 bits. */
constexpr double TXE_MATRIX_HUGE = 0x1p127;
constexpr double TXE_MATRIX_TINY = 0x1p-103;

struct txe_matrix {
    txe_image texels;
    bool integers;
    double bound; /* No element is larger in size. Known without a readback. */
};

static inline txe_shape txe_matrix_shape(int rows, int columns) {
    return (txe_shape){TXE_FORMAT_TEXELS, columns, rows};
}

/* For a public function's operand. `who` starts the message. */
txe_status txe_matrix_check(txe_context *ctx, const char *who, const txe_matrix *matrix);

/* Refuses a matrix whose elements, none larger than `bound`, would all lose digits. */
txe_status txe_matrix_check_bound(txe_context *ctx, const char *who, double bound);

/* If `status` is TXE_OK, hands the result to `dst`. Either way it is left empty. */
txe_status txe_matrix_commit(txe_matrix *dst, txe_matrix *result, txe_status status);

/* Between floats and texels, in place. `words` has room for `count` rounded up to whole blocks.
 * The first gives the largest size, which is NaN if there is one, and the second whether every
 * texel holds a number. */
enum {
    TXE_MATRIX_BLOCK = 16
};
float txe_matrix_encode(uint32_t *words, int count);
bool txe_matrix_decode(uint32_t *words, int count);

#endif
