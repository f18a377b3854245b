#include <texeleye/smooth.h>

#include <math.h>

#include "core/draw.h"
#include "core/operation.h"
#include "shaders.h"

/* A column's sum needs 16 bits. As a low and a high byte, it keeps the source's packing. */
typedef struct {
    txe_image anchors, bytes[2];
} column_sums;

/* Only every so many rows are summed in full, and the others slide from the nearest of those. That
 * takes about 4 sqrt(size) fetches for both bytes. */
static txe_status sum_down(column_sums *sums, const txe_image *src, const txe_box_opts *opts) {
    int slide = txe_max(1, (int)(sqrt(opts->size) / 2)), spacing = 2 * slide + 1;
    int anchors = txe_divide_up(src->shape.height, spacing), reach = opts->size / 2 + slide;
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_box_anchor,
        .dst = &sums->anchors,
        .shape = {TXE_FORMAT_TEXELS, txe_columns(src->shape), 2 * anchors},
        .inputs = {{"src", src}},
        .defines = {{"SIZE", opts->size},
                    {"SLIDE", slide},
                    {"UNIFORM_LOOPS", txe_has(src->ctx, TXE_FEATURE_UNIFORM_LOOPS)}},
        .uniforms = {TXE_UNIFORM("rows", opts->size)},
        .border = opts->border,
        .reach_y = 2 * txe_divide_up(reach, spacing),
        .cost = (float)opts->size,
    }));
    for (int high = 0; high < 2; high++)
        TXE_TRY(txe_draw(&(txe_pass){
            .shader = &txe_shader_box_slide,
            .dst = &sums->bytes[high],
            .inputs = {{"src", src}, {"anchors", &sums->anchors}},
            .defines = {{"SIZE", opts->size}, {"SLIDE", slide}},
            .uniforms = {TXE_UNIFORM("high", high)},
            .border = opts->border,
            .reach_y = reach,
        }));
    return TXE_OK;
}

static txe_status sum_across(txe_image *dst, const column_sums *sums, const txe_box_opts *opts) {
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_box_across,
        .dst = dst,
        .inputs = {{"src", &sums->bytes[0]}, {"high", &sums->bytes[1]}},
        .defines = {{"SIZE", opts->size},
                    {"UNIFORM_LOOPS", txe_has(dst->ctx, TXE_FEATURE_UNIFORM_LOOPS)}},
        .uniforms = {TXE_UNIFORM(
            "last_texel",
            txe_divide_up((opts->size - 1) / 2, txe_lanes(sums->bytes[0].shape.format)))},
        .border = opts->border,
        .reach_x = opts->size / 2,
        .cost = 2.0F * (float)opts->size,
    });
}

static txe_status box_by_axis(txe_image *dst, const txe_image *src, const txe_box_opts *opts) {
    txe_image empty = txe_image_empty(src->ctx);
    column_sums sums = {empty, {empty, empty}};
    txe_status status = sum_down(&sums, src, opts);
    txe_image_reset(&sums.anchors);
    if (status == TXE_OK)
        status = sum_across(dst, &sums, opts);
    txe_image_reset(&sums.bytes[0]);
    txe_image_reset(&sums.bytes[1]);
    return status;
}

/* One pass beats four while the window is small, and an odd one has no ties to round. */
static txe_status box_at_once(txe_image *dst, const txe_image *src, const txe_box_opts *opts) {
    float weights[7 * 7];
    int area = opts->size * opts->size;
    for (int i = 0; i < area; i++)
        weights[i] = 1 / (float)area;
    return txe_convolve(dst, src,
                        &(txe_convolve_opts){{weights, area}, .scale = 1, .border = opts->border});
}

static txe_status apply(txe_image *dst, const txe_image *src, const void *any_opts) {
    const txe_box_opts *opts = any_opts;
    if (opts->size == 1) {
        txe_image_share(dst, src);
        return TXE_OK;
    }
    if (opts->size == 3)
        return txe_draw(&(txe_pass){.shader = &txe_shader_box3,
                                    .dst = dst,
                                    .inputs = {{"src", src}},
                                    .border = opts->border});
    return (opts->size == 5 || opts->size == 7 ? box_at_once : box_by_axis)(dst, src, opts);
}

static int reach(const void *opts) {
    return ((const txe_box_opts *)opts)->size / 2;
}

static const txe_option options[] = {
    TXE_OPTION(INT, txe_box_opts, size, .help = "pixels a side", .initial = 3, .min = 1,
               .max = 255),
    TXE_BORDER_OPTION(txe_box_opts, TXE_BORDER_REFLECT101),
};

const txe_op txe_op_box = {
    .info = {"box", "The mean of a square, as cv::blur", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT,
             .examples = {"box:size=3", "box:size=5", "box:size=15", "box:size=255"}},
    .opts_size = sizeof(txe_box_opts),
    .apply = apply,
    .reach = reach,
};

TXE_DEFINE_FILTER(box)
