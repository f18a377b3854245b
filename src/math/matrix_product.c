/* The product in floats. Fetches bound its speed, and a fragment has room for only one result. A
 * vertex has room for many in its varyings, so it sums a whole tile, and is drawn as a point that
 * covers the tile. */
#include "math/matrix_product.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "core/draw.h"
#include "core/transfer.h"
#include "shaders.h"

enum {
    /* Points in a draw. With the depth of a pass, it keeps a job well within any watchdog. */
    BATCH = 4096,
    /* Sums in a pass. Short runs keep the rounding error small, also where a GPU truncates. */
    CAREFUL_DEPTH = 256,
    QUICK_DEPTH = 512,
    /* Fewer vertices than this leave most of a GPU idle. */
    FEWEST_TILES = 256,
    TRIAL_SIDE = 32,
    TRIAL_COUNT = TRIAL_SIDE * TRIAL_SIDE
};

/* The fastest first. The last needs no trial. */
static const txe_product_method methods[] = {
    {8, true}, {4, true}, {4, false}, {0, true}, {0, false}};

typedef enum {
    UNTRIED,
    RIGHT,
    WRONG
} verdict;

typedef struct {
    txe_mesh *points; /* Numbered from 0. */
    verdict verdicts[TXE_COUNT(methods)];
} product_state;

static void free_state(void *state) {
    txe_mesh_destroy(((product_state *)state)->points);
}

static txe_status get_state(product_state **out, txe_context *ctx) {
    *out = txe_context_slot(ctx, methods, sizeof **out, free_state);
    return *out ? TXE_OK : txe_fail_memory(ctx);
}

static txe_status get_points(const txe_mesh **out, txe_context *ctx) {
    product_state *state;
    TXE_TRY(get_state(&state, ctx));
    if (!state->points) {
        float numbers[BATCH];
        for (int i = 0; i < BATCH; i++)
            numbers[i] = (float)i;
        txe_mesh *points;
        TXE_TRY(txe_mesh_create(&points, ctx));
        txe_status status = txe_mesh_write(points, numbers, BATCH, 1);
        if (status != TXE_OK) {
            txe_mesh_destroy(points);
            return status;
        }
        state->points = points;
    }
    *out = state->points;
    return TXE_OK;
}

static txe_status draw_tiles(txe_pass pass, int tile) {
    txe_context *ctx = pass.dst->ctx;
    pass.shader = &txe_shader_matrix_from_tile;
    pass.geometry = (txe_geometry){&txe_shader_matrix_tile, .primitive = TXE_POINTS};
    TXE_TRY(get_points(&pass.geometry.mesh, ctx));
    int across = txe_divide_up(pass.shape.width, tile), band = BATCH / across * tile;
    for (int top = 0; top < pass.shape.height; top += band) {
        int rows = txe_min(band, pass.shape.height - top);
        pass.more_uniforms = &(txe_uniform)TXE_UNIFORM("band", across, top);
        pass.more_uniform_count = 1;
        pass.region = (txe_rect){0, top, pass.shape.width, rows};
        pass.geometry.count = across * txe_divide_up(rows, tile);
        TXE_TRY(txe_draw(&pass));
        if (rows < pass.shape.height)
            TXE_TRY(txe_flush(ctx));
        pass.target = TXE_TARGET_KEEP;
    }
    return TXE_OK;
}

txe_status txe_product_by(txe_image *dst, txe_factors factors, txe_product_method method) {
    int passes = txe_divide_up(factors.depth, method.quick ? QUICK_DEPTH : CAREFUL_DEPTH);
    int step = txe_divide_up(factors.depth, passes);
    bool uniform_loops = txe_has(dst->ctx, TXE_FEATURE_UNIFORM_LOOPS);
    txe_image before = txe_image_empty(dst->ctx);
    txe_status status = TXE_OK;
    for (int done = 0; done < factors.depth && status == TXE_OK; done += step) {
        int depth = txe_min(step, factors.depth - done);
        txe_image_move(&before, dst);
        txe_pass pass = {
            .shader = &txe_shader_matrix_dot,
            .dst = dst,
            .shape = txe_matrix_shape(factors.a->shape.height, factors.b->shape.width),
            .inputs = {{"a", factors.a}, {"b", factors.b}, {"src", done ? &before : factors.a}},
            .defines = {{"WANTED_TILE", method.tile},
                        {"QUICK", method.quick},
                        {"UNIFORM_LOOPS", uniform_loops}},
            .uniforms = {TXE_UNIFORM("first", factors.first + done), TXE_UNIFORM("depth", depth),
                         TXE_UNIFORM("adds", done > 0)},
            .cost = 2.0F * (float)depth,
        };
        status = method.tile ? draw_tiles(pass, method.tile) : txe_draw(&pass);
    }
    txe_image_reset(&before);
    return status;
}

static txe_status write_floats(txe_image *dst, uint32_t texels[TRIAL_COUNT], const float *values) {
    memcpy(texels, values, TRIAL_COUNT * sizeof *values);
    txe_matrix_encode(texels, TRIAL_COUNT);
    return txe_write_texels(dst, txe_matrix_shape(TRIAL_SIDE, TRIAL_SIDE), texels, 0);
}

/* ES 2.0 promises little of what a method needs: varyings and their precision, the size of points,
 * rounding and exp2(). So numbers of every size must come through the identity unchanged. */
static txe_status hold_trial(verdict *out, txe_image images[3], txe_product_method method) {
    float values[TRIAL_COUNT];
    uint32_t given[TRIAL_COUNT], got[TRIAL_COUNT];
    for (int i = 0; i < TRIAL_COUNT; i++)
        values[i] = i % (TRIAL_SIDE + 1) == 0 ? 1 : 0;
    TXE_TRY(write_floats(&images[1], given, values));
    txe_random random = {0};
    for (int i = 0; i < TRIAL_COUNT; i++)
        values[i] =
            ldexpf((float)(1 + txe_random_uniform(&random)), i % 230 - 103) * (i % 3 ? 1 : -1);
    TXE_TRY(write_floats(&images[0], given, values));
    TXE_TRY(
        txe_product_by(&images[2], (txe_factors){&images[0], &images[1], 0, TRIAL_SIDE}, method));
    TXE_TRY(txe_read_texels(got, 0, &images[2]));
    *out = memcmp(got, given, sizeof got) == 0 ? RIGHT : WRONG;
    return TXE_OK;
}

static txe_status judge(verdict *out, txe_context *ctx, txe_product_method method) {
    txe_image images[] = {txe_image_empty(ctx), txe_image_empty(ctx), txe_image_empty(ctx)};
    txe_status status = hold_trial(out, images, method);
    for (int i = 0; i < TXE_COUNT(images); i++)
        txe_image_reset(&images[i]);
    if (status == TXE_ERR_SHADER)
        *out = WRONG;
    else
        TXE_TRY(status);
    txe_explain(ctx, "matrix products in tiles of %d with %s rounding are %s on this GPU",
                txe_max(method.tile, 1), method.quick ? "quick" : "careful",
                *out == RIGHT ? "right" : "ruled out");
    return TXE_OK;
}

static bool suits(txe_product_method method, txe_factors factors) {
    const txe_context *ctx = factors.a->ctx;
    int rows = factors.a->shape.height, columns = factors.b->shape.width;
    if (method.quick && !txe_has(ctx, TXE_FEATURE_EXACT_TEXELS))
        return false;
    return !method.tile ||
           (txe_has(ctx, TXE_FEATURE_VERTEX_TEXTURES) && txe_min(rows, columns) >= method.tile &&
            rows * columns >= FEWEST_TILES * method.tile * method.tile);
}

txe_status txe_product_of_floats(txe_image *dst, txe_factors factors) {
    product_state *state;
    TXE_TRY(get_state(&state, dst->ctx));
    int i = 0;
    for (; i < TXE_COUNT(methods) - 1; i++) {
        if (!suits(methods[i], factors))
            continue;
        if (state->verdicts[i] == UNTRIED)
            TXE_TRY(judge(&state->verdicts[i], dst->ctx, methods[i]));
        if (state->verdicts[i] == RIGHT)
            break;
    }
    return txe_product_by(dst, factors, methods[i]);
}
