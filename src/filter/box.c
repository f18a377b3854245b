#include <texeleye/smooth.h>

#include "core/draw.h"
#include "core/operation.h"
#include "shaders.h"

/* A row's sum needs 16 bits. As two images of bytes, it keeps the source's packing. */
static txe_status sum_across(txe_image *dst, const txe_image *src, const txe_box_opts *opts,
                             bool high) {
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_box_across,
        .dst = dst,
        .inputs = {{"src", src}},
        .defines = {{"LEFT", -(opts->size / 2)},
                    {"RIGHT", (opts->size - 1) / 2},
                    {"UNIFORM_LOOPS", txe_has(src->ctx, TXE_FEATURE_UNIFORM_LOOPS)}},
        .uniforms = {TXE_UNIFORM("high", high),
                     TXE_UNIFORM("last_texel", txe_divide_up((opts->size - 1) / 2, 4))},
        .border = opts->border,
        .reach_x = opts->size / 2,
        .cost = (float)opts->size,
    });
}

static txe_status box_by_axis(txe_image *dst, const txe_image *src, const txe_box_opts *opts,
                              txe_image *low, txe_image *high) {
    TXE_TRY(sum_across(low, src, opts, false));
    TXE_TRY(sum_across(high, src, opts, true));
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_box_down,
        .dst = dst,
        .inputs = {{"src", low}, {"high", high}},
        .defines = {{"SIZE", opts->size},
                    {"UNIFORM_LOOPS", txe_has(src->ctx, TXE_FEATURE_UNIFORM_LOOPS)}},
        .uniforms = {TXE_UNIFORM("rows", opts->size)},
        .border = opts->border,
        .reach_y = opts->size / 2,
        .cost = 2.0F * (float)opts->size,
    });
}

/* One pass beats three while the window is small, and an odd one has no ties to round. */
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
    if (opts->size == 5 || opts->size == 7)
        return box_at_once(dst, src, opts);
    txe_image low = txe_image_empty(src->ctx), high = low;
    txe_status status = box_by_axis(dst, src, opts, &low, &high);
    txe_image_reset(&low);
    txe_image_reset(&high);
    return status;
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
