#include <texeleye/smooth.h>

#include <math.h>

#include "core/draw.h"
#include "core/operation.h"
#include "shaders.h"

static int reach(const void *opts) {
    return ((const txe_bilateral_opts *)opts)->size / 2;
}

static float falloff(double sigma) {
    return (float)(-0.5 * M_LOG2E / (sigma * sigma));
}

static txe_status apply(txe_image *dst, const txe_image *src, const void *any_opts) {
    const txe_bilateral_opts *opts = any_opts;
    int texels = txe_divide_up(reach(opts), txe_lanes(src->shape.format));
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_bilateral,
        .dst = dst,
        .inputs = {{"src", src}},
        .defines = {{"RADIUS", reach(opts)},
                    {"TEXELS", texels},
                    {"UNIFORM_LOOPS", txe_has(src->ctx, TXE_FEATURE_UNIFORM_LOOPS)}},
        .uniforms = {TXE_UNIFORM("last_texel", texels),
                     TXE_UNIFORM("falloff", falloff(opts->sigma_color),
                                 falloff(opts->sigma_space))},
        .border = opts->border,
        .reach_x = reach(opts),
        .reach_y = reach(opts),
        .cost = (float)(opts->size * opts->size),
    });
}

static const txe_option options[] = {
    TXE_OPTION(INT, txe_bilateral_opts, size, .help = "the window's diameter", .initial = 5,
               .min = 3, .max = 31, .odd = true),
    TXE_OPTION(FLOAT, txe_bilateral_opts, sigma_color, .help = "in levels; larger steps are kept",
               .initial = 30, .min = 0.1, .max = 10000),
    TXE_OPTION(FLOAT, txe_bilateral_opts, sigma_space, .help = "in pixels", .initial = 3,
               .min = 0.1, .max = 10000),
    TXE_BORDER_OPTION(txe_bilateral_opts, TXE_BORDER_REFLECT101),
};

const txe_op txe_op_bilateral = {
    .info = {"bilateral", "Blur and keep edges, as cv::bilateralFilter", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT,
             .examples = {"bilateral:size=5", "bilateral:size=9", "bilateral:size=31"}},
    .opts_size = sizeof(txe_bilateral_opts),
    .apply = apply,
    .reach = reach,
};

TXE_DEFINE_FILTER(bilateral)
