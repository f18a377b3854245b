/* The operations on two images. */
#include <texeleye/combine.h>

#include "core/draw.h"
#include "core/operation.h"
#include "shaders.h"

static txe_status combine(txe_image *dst, const txe_image *src, const txe_image *with,
                          const txe_shader *shader, float weight) {
    txe_shape ours = src->shape, theirs = with->shape;
    if (!txe_same_shape(ours, theirs))
        return txe_fail(src->ctx, TXE_ERR_ARGUMENT,
                        "%s: the image is %s %dx%d, and the other is %s %dx%d; they must match",
                        shader->name, txe_format_name(ours.format), ours.width, ours.height,
                        txe_format_name(theirs.format), theirs.width, theirs.height);
    return txe_draw(&(txe_pass){
        .shader = shader,
        .dst = dst,
        .inputs = {{"src", src}, {"other", with}},
        .uniforms = {TXE_UNIFORM("weight", weight)},
    });
}

static txe_status difference(txe_image *dst, const txe_image *src, const void *opts) {
    return combine(dst, src, ((const txe_difference_opts *)opts)->with, &txe_shader_difference, 0);
}

static const txe_option difference_options[] = {
    TXE_OPTION(IMAGE, txe_difference_opts, with, .help = "the other image", .required = true),
};

const txe_op txe_op_difference = {
    .info = {"difference", "The absolute difference from another image",
             TXE_OPTIONS(difference_options), .formats = TXE_TAKES_8_BIT,
             .examples = {"box,difference:with=input"}},
    .opts_size = sizeof(txe_difference_opts),
    .apply = difference,
    .reach = txe_reach_0,
};

TXE_DEFINE_FILTER(difference)

static txe_status blend(txe_image *dst, const txe_image *src, const void *any_opts) {
    const txe_blend_opts *opts = any_opts;
    return combine(dst, src, opts->with, &txe_shader_blend, opts->weight);
}

static const txe_option blend_options[] = {
    TXE_OPTION(IMAGE, txe_blend_opts, with, .help = "the other image", .required = true),
    TXE_OPTION(FLOAT, txe_blend_opts, weight, .help = "the other image's share", .initial = 0.5,
               .max = 1),
};

const txe_op txe_op_blend = {
    .info = {"blend", "Mix with another image", TXE_OPTIONS(blend_options),
             .formats = TXE_TAKES_8_BIT, .examples = {"flip,blend:with=input:weight=0.7"}},
    .opts_size = sizeof(txe_blend_opts),
    .apply = blend,
    .reach = txe_reach_0,
};

TXE_DEFINE_DEFAULTS(blend)

txe_status txe_blend_images(txe_image *dst, const txe_image *src, const txe_blend_opts *opts) {
    return txe_operate(&txe_op_blend, dst, src, opts);
}
