#include <texeleye/smooth.h>

#include "core/draw.h"
#include "core/operation.h"
#include "shaders.h"

enum {
    CHANNELS = 3
};

static txe_status median5(txe_image *dst, const txe_image *grey) {
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_median5, .dst = dst, .inputs = {{"src", grey}}, .reach_x = 2});
}

/* As grey images the channels need fewer fetches and comparisons, and fit vc4's registers. */
static txe_status median5_by_channel(txe_image *dst, const txe_image *src,
                                     txe_image channels[CHANNELS]) {
    for (int i = 0; i < CHANNELS; i++) {
        TXE_TRY(txe_draw(&(txe_pass){
            .shader = &txe_shader_weigh,
            .dst = &channels[i],
            .shape = {TXE_FORMAT_GREY, src->shape.width, src->shape.height},
            .inputs = {{"src", src}},
            .defines = {{"BLOCK_X", 1}, {"BLOCK_Y", 1}},
            .uniforms = {TXE_UNIFORM("weights", i == 0, i == 1, i == 2, 0)},
        }));
        TXE_TRY(median5(&channels[i], &channels[i]));
    }
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_join_channels,
        .dst = dst,
        .shape = src->shape,
        .inputs = {{"src", &channels[0]}, {"green", &channels[1]}, {"blue", &channels[2]}},
    });
}

static txe_status apply(txe_image *dst, const txe_image *src, const void *any_opts) {
    const txe_median_opts *opts = any_opts;
    if (opts->size == 3)
        return txe_draw(&(txe_pass){
            .shader = &txe_shader_median3,
            .dst = dst,
            .inputs = {{"src", src}},
            .defines = {{"WHOLE_TEXELS", src->shape.width % txe_lanes(src->shape.format) == 0}},
            .border = TXE_BORDER_REPLICATE});
    if (src->shape.format == TXE_FORMAT_GREY)
        return median5(dst, src);
    txe_image empty = txe_image_empty(src->ctx), channels[CHANNELS] = {empty, empty, empty};
    txe_status status = median5_by_channel(dst, src, channels);
    for (int i = 0; i < CHANNELS; i++)
        txe_image_reset(&channels[i]);
    return status;
}

static int reach(const void *opts) {
    return ((const txe_median_opts *)opts)->size / 2;
}

static const txe_option options[] = {
    TXE_OPTION(INT, txe_median_opts, size, .help = "pixels a side", .initial = 3, .min = 3,
               .max = 5, .odd = true),
};

const txe_op txe_op_median = {
    .info = {"median", "The middle level of a square, as cv::medianBlur", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT, .examples = {"median:size=3", "median:size=5"}},
    .opts_size = sizeof(txe_median_opts),
    .apply = apply,
    .reach = reach,
};

TXE_DEFINE_FILTER(median)
