/* Picks a method for a product. ES 2.0 promises little of what the fast ones need: many varyings
 * at full precision, large points, rounding to nearest and an exact exp2(). So each must pass a
 * trial before its first use. */
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "core/transfer.h"
#include "math/matrix_product.h"

enum {
    /* Fewer vertices than this leave most of a GPU idle. */
    FEWEST_TILES = 256,
    TRIAL_SIDE = 32,
    TRIAL_COUNT = TRIAL_SIDE * TRIAL_SIDE
};

/* The fastest first. The last needs no trial. */
static const txe_product_method methods[] = {
    {8, true}, {4, true}, {4, false}, {1, true}, {1, false},
};

typedef enum {
    UNTRIED,
    PASSED,
    FAILED
} verdict;

typedef struct {
    txe_image numbers, identity, product;
} trial;

static txe_status write_floats(txe_image *dst, uint32_t *texels, const float *values) {
    memcpy(texels, values, TRIAL_COUNT * sizeof *values);
    txe_matrix_encode(texels, TRIAL_COUNT);
    return txe_write_texels(dst, txe_matrix_shape(TRIAL_SIDE, TRIAL_SIDE), texels, 0);
}

/* Numbers of every size must come through the identity unchanged. Each method gets its own, so
 * that what an earlier trial left in a texture cannot pass for a result. */
static txe_status hold_trial(bool *passed, trial *trial, int index) {
    float values[TRIAL_COUNT];
    uint32_t given[TRIAL_COUNT], got[TRIAL_COUNT];
    for (int i = 0; i < TRIAL_COUNT; i++)
        values[i] = i % (TRIAL_SIDE + 1) == 0 ? 1 : 0;
    TXE_TRY(write_floats(&trial->identity, given, values));

    txe_random random = {index};
    int least = ilogb(TXE_MATRIX_TINY), exponents = ilogb(TXE_MATRIX_HUGE) - least;
    for (int i = 0; i < TRIAL_COUNT; i++) {
        double digits = (1 + txe_random_uniform(&random)) * (i % 3 ? 1 : -1);
        values[i] = (float)ldexp(digits, least + i % exponents);
    }
    TXE_TRY(write_floats(&trial->numbers, given, values));

    txe_factors factors = {&trial->numbers, &trial->identity, 0, TRIAL_SIDE};
    TXE_TRY(txe_product_of_floats(&trial->product, factors, methods[index]));
    TXE_TRY(txe_read_texels(got, 0, &trial->product));
    *passed = memcmp(got, given, sizeof got) == 0;
    return TXE_OK;
}

static txe_status judge(verdict *out, txe_context *ctx, int index) {
    trial trial = {txe_image_empty(ctx), txe_image_empty(ctx), txe_image_empty(ctx)};
    bool passed = false;
    txe_status status = hold_trial(&passed, &trial, index);
    txe_image_reset(&trial.numbers);
    txe_image_reset(&trial.identity);
    txe_image_reset(&trial.product);
    if (status != TXE_OK && status != TXE_ERR_SHADER)
        return status;
    *out = passed ? PASSED : FAILED;
    txe_explain(ctx, "the matrix product in tiles of %d with %s rounding %s its trial",
                methods[index].tile, methods[index].quick ? "quick" : "careful",
                passed ? "passes" : "fails");
    return TXE_OK;
}

static bool suits(txe_product_method method, txe_factors factors) {
    const txe_context *ctx = factors.a->ctx;
    int rows = factors.a->shape.height, columns = factors.b->shape.width;
    if (method.quick && !txe_has(ctx, TXE_FEATURE_EXACT_TEXELS))
        return false;
    if (txe_divide_up(columns, method.tile) * method.tile > txe_context_info(ctx).max_texture_size)
        return false;
    return method.tile == 1 ||
           (txe_has(ctx, TXE_FEATURE_VERTEX_TEXTURES) && txe_min(rows, columns) >= method.tile &&
            rows * columns >= FEWEST_TILES * method.tile * method.tile);
}

txe_status txe_choose_product(txe_product_method *out, txe_factors factors) {
    txe_context *ctx = factors.a->ctx;
    verdict *verdicts =
        txe_context_slot(ctx, methods, TXE_COUNT(methods) * sizeof *verdicts, nullptr);
    if (!verdicts)
        return txe_fail_memory(ctx);
    int i = 0;
    for (; i < TXE_COUNT(methods) - 1; i++) {
        if (!suits(methods[i], factors))
            continue;
        if (verdicts[i] == UNTRIED)
            TXE_TRY(judge(&verdicts[i], ctx, i));
        if (verdicts[i] == PASSED)
            break;
    }
    *out = methods[i];
    return TXE_OK;
}
