#include <texeleye/geometry.h>

#include <math.h>
#include <stdlib.h>

#include "core/draw.h"
#include "core/operation.h"
#include "core/transfer.h"
#include "shaders.h"

enum {
    KEPT_TABLES = 16,
    MOST_WHOLE_SCALE = 8,   /* Past it, the loops are not unrolled and gain nothing. */
    MOST_AREA_FETCHES = 20, /* In one pass; more take one pass for each axis. */
};

/* OpenCV picks the nearest pixel in doubles, whose rounding decides exact boundaries. Floats
 * cannot repeat that, so the choices go to the GPU as tables. */
typedef struct {
    int from, to, lanes;
    txe_image entries;
} table;

typedef struct {
    table tables[KEPT_TABLES];
    int oldest;
} table_cache;

static void drop_tables(void *any_cache) {
    table_cache *cache = any_cache;
    for (int i = 0; i < KEPT_TABLES; i++)
        txe_image_reset(&cache->tables[i].entries);
}

static txe_status fill_table(txe_image *entries, int from, int to, int lanes) {
    txe_shape shape = {TXE_FORMAT_TEXELS, txe_divide_up(to, lanes), lanes};
    uint32_t *words = calloc((size_t)shape.width * lanes, sizeof *words);
    if (!words)
        return txe_fail_memory(entries->ctx);
    double scale = 1 / ((double)to / from);
    for (int i = 0; i < to; i++) {
        int source = txe_min((int)(i * scale), from - 1);
        words[i % lanes * shape.width + i / lanes] = source / lanes | source % lanes << 16;
    }
    txe_status status = txe_write_texels(entries, shape, words, 0);
    free(words);
    return status;
}

/* Makes `out` share the table for one axis. */
static txe_status find_table(txe_image *out, int from, int to, int lanes) {
    static const char key;
    table_cache *cache = txe_context_slot(out->ctx, &key, sizeof *cache, drop_tables);
    if (!cache)
        return txe_fail_memory(out->ctx);
    for (table *kept = cache->tables; kept < cache->tables + KEPT_TABLES; kept++) {
        if (kept->from == from && kept->to == to && kept->lanes == lanes) {
            txe_image_share(out, &kept->entries);
            return TXE_OK;
        }
    }
    TXE_TRY(fill_table(out, from, to, lanes));
    table *fresh = &cache->tables[cache->oldest];
    cache->oldest = (cache->oldest + 1) % KEPT_TABLES;
    *fresh = (table){from, to, lanes, fresh->entries};
    txe_image_share(&fresh->entries, out);
    return TXE_OK;
}

static txe_status resize_nearest(txe_image *dst, const txe_image *src, txe_shape shape) {
    txe_image across = txe_image_empty(src->ctx), down = across;
    txe_status status = find_table(&across, src->shape.width, shape.width, txe_lanes(shape.format));
    if (status == TXE_OK)
        status = find_table(&down, src->shape.height, shape.height, 1);
    if (status == TXE_OK)
        status = txe_draw(&(txe_pass){
            .shader = &txe_shader_resize_nearest,
            .dst = dst,
            .shape = shape,
            .inputs = {{"src", src}, {"across", &across}, {"down", &down}},
        });
    txe_image_reset(&across);
    txe_image_reset(&down);
    return status;
}

/* The texels along an axis that one of ours can cover. */
static int texels_covered(int from, int to) {
    return from % to ? txe_divide_up(from, to) + 1 : from / to;
}

static int whole_scale(int from, int to) {
    return from % to == 0 && from / to <= MOST_WHOLE_SCALE ? from / to : 0;
}

#define SCALE_UNIFORM(from, to)                                                                    \
    TXE_UNIFORM("scale", (float)(from).width / (to).width, (float)(from).height / (to).height)

static txe_status draw_area(txe_image *dst, const txe_image *src, txe_shape shape) {
    txe_shape from = src->shape;
    int texels = texels_covered(from.width, shape.width);
    int rows = texels_covered(from.height, shape.height);
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_resize_area,
        .dst = dst,
        .shape = shape,
        .inputs = {{"src", src}},
        .defines = {{"TEXELS", texels},
                    {"ROWS", rows},
                    {"WHOLE_X", whole_scale(from.width, shape.width)},
                    {"WHOLE_Y", whole_scale(from.height, shape.height)}},
        .uniforms = {SCALE_UNIFORM(from, shape)},
        .cost = (float)(texels * rows),
    });
}

static txe_status resize_area(txe_image *dst, const txe_image *src, txe_shape shape) {
    txe_shape from = src->shape;
    if ((int64_t)texels_covered(from.width, shape.width) *
            texels_covered(from.height, shape.height) <=
        MOST_AREA_FETCHES)
        return draw_area(dst, src, shape);
    txe_image lower = txe_image_empty(src->ctx);
    txe_status status = draw_area(&lower, src, (txe_shape){shape.format, from.width, shape.height});
    if (status == TXE_OK)
        status = draw_area(dst, &lower, shape);
    txe_image_reset(&lower);
    return status;
}

static txe_status resize_bilinear(txe_image *dst, const txe_image *src, txe_shape shape) {
    /* At half the size the two methods are the same, and area needs fewer fetches. */
    if (src->shape.width == 2 * shape.width && src->shape.height == 2 * shape.height)
        return draw_area(dst, src, shape);
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_resize_bilinear,
        .dst = dst,
        .shape = shape,
        .inputs = {{"src", src}},
        .linear = txe_has(src->ctx, TXE_FEATURE_EXACT_LINEAR),
        .uniforms = {SCALE_UNIFORM(src->shape, shape)},
        .border = TXE_BORDER_REPLICATE,
    });
}

static int in_proportion(int side, int other_from, int other_to) {
    return (int)fmin(fmax(round((double)side * other_to / other_from), 1), INT32_MAX / 2.0);
}

static txe_status apply(txe_image *dst, const txe_image *src, const void *any_opts) {
    const txe_resize_opts *opts = any_opts;
    txe_shape from = src->shape, shape = {from.format, opts->width, opts->height};
    if (!shape.width)
        shape.width = in_proportion(from.width, from.height, shape.height);
    if (!shape.height)
        shape.height = in_proportion(from.height, from.width, shape.width);
    if (txe_same_shape(shape, from)) {
        txe_image_share(dst, src);
        return TXE_OK;
    }
    TXE_TRY(txe_check_fits_texture(src->ctx, shape));
    if (opts->method == TXE_RESIZE_NEAREST)
        return resize_nearest(dst, src, shape);
    return opts->method == TXE_RESIZE_AREA ? resize_area(dst, src, shape)
                                           : resize_bilinear(dst, src, shape);
}

static txe_status check(txe_context *ctx, const void *any_opts) {
    const txe_resize_opts *opts = any_opts;
    if (opts->width || opts->height)
        return TXE_OK;
    return txe_fail(ctx, TXE_ERR_ARGUMENT, "resize: give a width, a height or both");
}

static const txe_word methods[] = {{"bilinear", TXE_RESIZE_BILINEAR},
                                   {"nearest", TXE_RESIZE_NEAREST},
                                   {"area", TXE_RESIZE_AREA},
                                   {}};

static const txe_option options[] = {
    TXE_OPTION(INT, txe_resize_opts, width, .help = "in pixels; 0 keeps the aspect ratio", .min = 1,
               .max = TXE_MAX_SIDE),
    TXE_OPTION(INT, txe_resize_opts, height, .help = "in pixels; 0 keeps the aspect ratio",
               .min = 1, .max = TXE_MAX_SIDE),
    TXE_OPTION(CHOICE, txe_resize_opts, method, .help = "area shrinks without aliasing",
               .words = methods),
};

const txe_op txe_op_resize = {
    .info = {"resize", "Change the size, as cv::resize", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT,
             .examples = {"resize:width=320", "resize:width=320:method=nearest",
                          "resize:width=160:method=area", "resize:width=1:height=1:method=area"}},
    .opts_size = sizeof(txe_resize_opts),
    .apply = apply,
    .check = check,
};

TXE_DEFINE_FILTER(resize)
