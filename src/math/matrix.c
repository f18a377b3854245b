/* The operations on matrices: their checks, and what kind of result each gives. */
#include "math/matrix.h"

#include <math.h>
#include <stdlib.h>

#include "core/draw.h"
#include "math/matrix_product.h"
#include "shaders.h"

txe_matrix *txe_matrix_create(txe_context *ctx) {
    txe_matrix *matrix = ctx ? malloc(sizeof *matrix) : nullptr;
    if (matrix)
        *matrix = (txe_matrix){.texels = txe_image_empty(ctx)};
    else if (ctx)
        (void)txe_fail_memory(ctx);
    return matrix;
}

void txe_matrix_destroy(txe_matrix *matrix) {
    if (matrix)
        txe_image_reset(&matrix->texels);
    free(matrix);
}

int txe_matrix_rows(const txe_matrix *matrix) {
    return matrix ? matrix->texels.shape.height : 0;
}

int txe_matrix_columns(const txe_matrix *matrix) {
    return matrix ? matrix->texels.shape.width : 0;
}

bool txe_matrix_holds_integers(const txe_matrix *matrix) {
    return matrix && matrix->integers;
}

txe_status txe_matrix_check(txe_context *ctx, const char *who, const txe_matrix *matrix) {
    if (!matrix)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "%s: the matrix is NULL", who);
    if (matrix->texels.ctx != ctx)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "%s: the matrix belongs to another context", who);
    if (!matrix->texels.texture)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "%s: the matrix is empty; upload to it first", who);
    return TXE_OK;
}

txe_status txe_matrix_check_bound(txe_context *ctx, const char *who, double bound) {
    if (bound == 0 || bound >= TXE_MATRIX_TINY)
        return TXE_OK;
    return txe_fail(ctx, TXE_ERR_LIMIT,
                    "%s: underflow: no element is larger than %.2g, and digits are lost below "
                    "%.2g; use smaller units",
                    who, bound, TXE_MATRIX_TINY);
}

txe_status txe_matrix_commit(txe_matrix *dst, txe_matrix *result, txe_status status) {
    if (status == TXE_OK) {
        txe_image_move(&dst->texels, &result->texels);
        dst->integers = result->integers;
        dst->bound = fmin(result->bound, dst->integers ? -TXE_MATRIX_MIN_INTEGER : TXE_MATRIX_HUGE);
    }
    txe_image_reset(&result->texels);
    return status;
}

static txe_status check_operands(const char *who, const txe_matrix *dst, const txe_matrix *a,
                                 const txe_matrix *b) {
    if (!dst)
        return TXE_ERR_ARGUMENT;
    TXE_TRY(txe_matrix_check(dst->texels.ctx, who, a));
    return txe_matrix_check(dst->texels.ctx, who, b);
}

static txe_status refuse_shapes(const char *who, const txe_matrix *a, const txe_matrix *b,
                                const char *rule) {
    return txe_fail(a->texels.ctx, TXE_ERR_ARGUMENT, "%s: the shapes are %dx%d and %dx%d, but %s",
                    who, txe_matrix_rows(a), txe_matrix_columns(a), txe_matrix_rows(b),
                    txe_matrix_columns(b), rule);
}

txe_status txe_matrix_multiply(txe_matrix *dst, const txe_matrix *a, const txe_matrix *b) {
    const char *who = "matrix product";
    TXE_TRY(check_operands(who, dst, a, b));
    int depth = txe_matrix_columns(a);
    if (depth != txe_matrix_rows(b))
        return refuse_shapes(who, a, b, "the first needs a column for each row of the second");
    txe_matrix result = {txe_image_empty(dst->texels.ctx), a->integers && b->integers,
                         a->bound * b->bound * depth};
    TXE_TRY(txe_matrix_check_bound(dst->texels.ctx, who, result.bound));
    txe_factors factors = {&a->texels, &b->texels, 0, depth};
    txe_product_method method;
    TXE_TRY(txe_choose_product(&method, factors));
    bool needs_limbs = result.integers && result.bound > TXE_MATRIX_MAX_INTEGER;
    txe_status status = needs_limbs ? txe_product_of_integers(&result.texels, a, b, method)
                                    : txe_product_of_floats(&result.texels, factors, method);
    return txe_matrix_commit(dst, &result, status);
}

static txe_status weighted_sum(const char *who, txe_matrix *dst, const txe_matrix *a,
                               double a_weight, const txe_matrix *b, double b_weight) {
    TXE_TRY(check_operands(who, dst, a, b));
    if (!txe_same_shape(a->texels.shape, b->texels.shape))
        return refuse_shapes(who, a, b, "they must be the same");
    txe_matrix result = {txe_image_empty(dst->texels.ctx),
                         a->integers && b->integers && a_weight == floor(a_weight),
                         a->bound * fabs(a_weight) + b->bound * fabs(b_weight)};
    TXE_TRY(txe_matrix_check_bound(dst->texels.ctx, who, result.bound));
    txe_status status = txe_draw(&(txe_pass){
        .shader = &txe_shader_matrix_sum,
        .dst = &result.texels,
        .inputs = {{"src", &a->texels}, {"other", &b->texels}},
        .uniforms = {TXE_UNIFORM("weights", a_weight, b_weight),
                     TXE_UNIFORM("integers", result.integers)},
    });
    return txe_matrix_commit(dst, &result, status);
}

txe_status txe_matrix_add(txe_matrix *dst, const txe_matrix *a, const txe_matrix *b) {
    return weighted_sum("matrix sum", dst, a, 1, b, 1);
}

txe_status txe_matrix_subtract(txe_matrix *dst, const txe_matrix *a, const txe_matrix *b) {
    return weighted_sum("matrix difference", dst, a, 1, b, -1);
}

txe_status txe_matrix_scale(txe_matrix *dst, const txe_matrix *src, double factor) {
    const char *who = "matrix scaling";
    double size = fabs(factor);
    if (dst && size != 0 && !(size >= 1 / TXE_MATRIX_HUGE * 2 && size < TXE_MATRIX_HUGE))
        return txe_fail(dst->texels.ctx, TXE_ERR_ARGUMENT,
                        "%s: the factor %g is not in the range of a float", who, factor);
    return weighted_sum(who, dst, src, factor, src, 0);
}

txe_status txe_matrix_transpose(txe_matrix *dst, const txe_matrix *src) {
    TXE_TRY(check_operands("matrix transpose", dst, src, src));
    txe_matrix result = {txe_image_empty(dst->texels.ctx), src->integers, src->bound};
    txe_status status = txe_draw(&(txe_pass){
        .shader = &txe_shader_matrix_transpose,
        .dst = &result.texels,
        .shape = txe_matrix_shape(txe_matrix_columns(src), txe_matrix_rows(src)),
        .inputs = {{"src", &src->texels}},
    });
    return txe_matrix_commit(dst, &result, status);
}

txe_status txe_matrix_to_floats(txe_matrix *dst, const txe_matrix *src) {
    TXE_TRY(check_operands("matrix to floats", dst, src, src));
    txe_image_share(&dst->texels, &src->texels);
    dst->integers = false;
    dst->bound = src->bound;
    return TXE_OK;
}
