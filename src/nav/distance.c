#include <texeleye/distance.h>

#include <math.h>

#include "core/draw.h"
#include "core/operation.h"
#include "shaders.h"

enum {
    NEAR_TEXELS = 4
};

static int reach_of(const void *any_opts) {
    const txe_distance_opts *opts = any_opts;
    return (int)ceilf(255 / opts->scale);
}

static txe_status measure(txe_image *dst, txe_image *rows, const txe_image *src,
                          const txe_distance_opts *opts) {
    int reach = reach_of(opts), strides = (reach - 1) / (4 * NEAR_TEXELS);
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_distance_near,
        .dst = rows,
        .inputs = {{"src", src}},
        .defines = {{"TEXELS", NEAR_TEXELS}},
    }));
    if (strides)
        TXE_TRY(txe_draw(&(txe_pass){
            .shader = &txe_shader_distance_far,
            .dst = rows,
            .inputs = {{"src", rows}},
            .defines = {{"STRIDE", NEAR_TEXELS}, {"STRIDES", strides}},
        }));
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_distance_down,
        .dst = dst,
        .shape = {opts->squared ? TXE_FORMAT_GREY16 : TXE_FORMAT_GREY, src->shape.width,
                  src->shape.height},
        .inputs = {{"src", rows}},
        .defines = {{"SQUARED", opts->squared}},
        .uniforms = {TXE_UNIFORM("scale", opts->scale), TXE_UNIFORM("reach", reach)},
        .cost = (float)(2 * reach),
    });
}

static txe_status apply(txe_image *dst, const txe_image *src, const void *opts) {
    txe_image rows = txe_image_empty(src->ctx);
    txe_status status = measure(dst, &rows, src, opts);
    txe_image_reset(&rows);
    return status;
}

static const txe_option options[] = {
    TXE_OPTION(FLOAT, txe_distance_opts, scale, .help = "levels for each pixel of distance",
               .initial = 1, .min = 1, .max = 255),
    TXE_OPTION(BOOL, txe_distance_opts, squared, .help = "give the exact squares, in 16 bits"),
};

const txe_op txe_op_distance = {
    .info = {"distance", "How far each pixel is from the nearest that is 0, at most 255",
             TXE_OPTIONS(options), .formats = TXE_TAKES_GREY,
             .examples = {"threshold,distance:scale=8", "threshold,distance"}},
    .opts_size = sizeof(txe_distance_opts),
    .apply = apply,
    .reach = reach_of,
};

TXE_DEFINE_FILTER(distance)
