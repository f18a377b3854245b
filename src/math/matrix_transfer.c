/* Moves matrices between the caller's memory and the GPU. */
#include <math.h>
#include <string.h>

#include "base/buffer.h"
#include "core/transfer.h"
#include "math/matrix.h"

/* Floats on one side of txe_matrix_encode(), and texels on the other. */
typedef union {
    float value;
    uint32_t texel;
} word;

txe_matrix_view txe_matrix_view_of(const void *elements, txe_element_type type, int rows,
                                   int columns) {
    return (txe_matrix_view){type, rows, columns, (void *)elements, columns, 1};
}

static bool is_integer(txe_element_type type) {
    return type == TXE_ELEMENT_INT32 || type == TXE_ELEMENT_INT64;
}

static txe_status check_view(txe_context *ctx, const char *who, const txe_matrix_view *view) {
    if (!view || !view->elements || (unsigned)view->type > TXE_ELEMENT_INT64)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "%s: the view has no elements, or no type", who);
    if (view->rows < 1 || view->columns < 1)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "%s: a matrix of %dx%d has no elements", who,
                        view->rows, view->columns);
    int most = txe_min(TXE_MATRIX_MAX_SIDE, txe_context_info(ctx).max_texture_size);
    if (view->rows > most || view->columns > most)
        return txe_fail(ctx, TXE_ERR_LIMIT, "%s: a matrix of %dx%d is past the limit of %dx%d", who,
                        view->rows, view->columns, most, most);
    return TXE_OK;
}

static void free_buffer(void *buffer) {
    txe_buffer_free(buffer);
}

/* Room for the view's elements. What follows them in the last block is `filler`. */
static txe_status borrow_words(word **out, txe_context *ctx, const txe_matrix_view *view,
                               word filler) {
    static const char key;
    txe_buffer *buffer = txe_context_slot(ctx, &key, sizeof *buffer, free_buffer);
    if (!buffer)
        return txe_fail_memory(ctx);
    size_t count = (size_t)view->rows * view->columns;
    TXE_TRY(
        txe_buffer_reserve(buffer, (count + TXE_MATRIX_BLOCK) * sizeof(word), txe_error_of(ctx)));
    *out = buffer->data;
    for (int i = 0; i < TXE_MATRIX_BLOCK; i++)
        (*out)[count + i] = filler;
    return TXE_OK;
}

/* Runs the statement with `element`, which points into the view, at each `row` and `column`. */
#define EACH_OF_TYPE(type, view, statement)                                                        \
    for (int row = 0; row < (view).rows; row++) {                                                  \
        for (int column = 0; column < (view).columns; column++) {                                  \
            typeof(type) *element = (view).elements;                                               \
            element += row * (view).row_step + column * (view).column_step;                        \
            statement;                                                                             \
        }                                                                                          \
    }

#define EACH_ELEMENT(view, statement)                                                              \
    switch ((view).type) {                                                                         \
    case TXE_ELEMENT_FLOAT:                                                                        \
        EACH_OF_TYPE(float, view, statement) break;                                                \
    case TXE_ELEMENT_DOUBLE:                                                                       \
        EACH_OF_TYPE(double, view, statement) break;                                               \
    case TXE_ELEMENT_INT32:                                                                        \
        EACH_OF_TYPE(int32_t, view, statement) break;                                              \
    case TXE_ELEMENT_INT64:                                                                        \
        EACH_OF_TYPE(int64_t, view, statement) break;                                              \
    }

static txe_status check_element(txe_context *ctx, double value, bool integer, int row, int column) {
    const char *problem = nullptr;
    if (!isfinite(value))
        problem = "is not a finite number";
    else if (integer && (value < TXE_MATRIX_MIN_INTEGER || value > TXE_MATRIX_MAX_INTEGER))
        problem = "overflows 24 bits with a sign; use floats";
    else if (fabs(value) > 1.7e38) /* A little short of TXE_MATRIX_HUGE, to allow for rounding. */
        problem = "overflows the range of 1.7e38";
    if (!problem)
        return TXE_OK;
    return txe_fail(ctx, isfinite(value) ? TXE_ERR_LIMIT : TXE_ERR_ARGUMENT,
                    "matrix upload: %.9g at row %d, column %d %s", value, row, column, problem);
}

/* The slow way, for when the floats that were sent leave a doubt. */
static txe_status check_elements(txe_context *ctx, txe_matrix_view view) {
    double peak = 0;
    EACH_ELEMENT(view, {
        TXE_TRY(check_element(ctx, (double)*element, is_integer(view.type), row, column));
        peak = fmax(peak, fabs((double)*element));
    });
    return txe_matrix_check_bound(ctx, "matrix upload", peak);
}

static void gather(word *words, txe_matrix_view view) {
    EACH_ELEMENT(view, (words++)->value = (float)*element);
}

static void scatter(txe_matrix_view view, const word *words) {
    EACH_ELEMENT(view, *element = (words++)->value);
}

txe_status txe_matrix_upload(txe_matrix *dst, const txe_matrix_view *src) {
    if (!dst)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = dst->texels.ctx;
    if (!txe_has(ctx, TXE_FEATURE_HIGHP))
        return txe_fail(ctx, TXE_ERR_UNSUPPORTED,
                        "matrices need 32-bit arithmetic, and this GPU computes in 16 bits");
    TXE_TRY(check_view(ctx, "matrix upload", src));
    word *words;
    TXE_TRY(borrow_words(&words, ctx, src, (word){.value = 0}));
    gather(words, *src);
    txe_matrix result = {txe_image_empty(ctx), is_integer(src->type),
                         txe_matrix_encode(&words->texel, src->rows * src->columns)};
    double most = result.integers ? TXE_MATRIX_MAX_INTEGER : TXE_MATRIX_HUGE / 2;
    if (!(result.bound >= TXE_MATRIX_TINY && result.bound <= most))
        TXE_TRY(check_elements(ctx, *src));
    txe_shape shape = txe_matrix_shape(src->rows, src->columns);
    return txe_matrix_commit(dst, &result, txe_write_texels(&result.texels, shape, words, 0));
}

txe_status txe_matrix_download(const txe_matrix_view *dst, const txe_matrix *src) {
    const char *who = "matrix download";
    if (!src)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = src->texels.ctx;
    TXE_TRY(txe_matrix_check(ctx, who, src));
    TXE_TRY(check_view(ctx, who, dst));
    if (!txe_same_shape(src->texels.shape, txe_matrix_shape(dst->rows, dst->columns)))
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "%s: the matrix is %dx%d, and the view %dx%d", who,
                        txe_matrix_rows(src), txe_matrix_columns(src), dst->rows, dst->columns);
    if (is_integer(dst->type) && !src->integers)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "%s: the matrix holds floats, and the view integers",
                        who);
    word *words;
    TXE_TRY(borrow_words(&words, ctx, dst, (word){.texel = 1 << 30}));
    TXE_TRY(txe_read_texels(words, 0, &src->texels));
    if (!txe_matrix_decode(&words->texel, dst->rows * dst->columns))
        return txe_fail(ctx, TXE_ERR_LIMIT,
                        "%s: overflow: in this matrix or in one that it was made from, %s", who,
                        src->integers ? "an integer passed 24 bits with a sign; use floats"
                                      : "a float passed 1.7e38, or an integer 24 bits with a sign");
    scatter(*dst, words);
    return TXE_OK;
}
