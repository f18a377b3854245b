#include <texeleye/filter.h>

#include "core/draw.h"
#include "core/operation.h"
#include "shaders.h"

static txe_status apply(txe_image *dst, const txe_image *src, const void *any_opts) {
    const txe_sobel_opts *opts = any_opts;
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_sobel,
        .dst = dst,
        .inputs = {{"src", src}},
        .uniforms = {TXE_UNIFORM("scale", opts->scale)},
        .border = opts->border,
    });
}

static const txe_option options[] = {
    TXE_OPTION(FLOAT, txe_sobel_opts, scale, .help = "multiplies the length", .initial = 1,
               .min = 0, .max = 255),
    TXE_BORDER_OPTION(txe_sobel_opts, TXE_BORDER_REFLECT101),
};

const txe_op txe_op_sobel = {
    .info = {"sobel", "The length of the 3x3 gradient, at most 255", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT, .examples = {"sobel"}},
    .opts_size = sizeof(txe_sobel_opts),
    .apply = apply,
    .reach = txe_reach_1,
};

TXE_DEFINE_FILTER(sobel)
