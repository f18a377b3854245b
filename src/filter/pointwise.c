/* The operations on single pixels that have no options. */
#include <texeleye/filter.h>

#include "core/convert.h"
#include "core/draw.h"
#include "core/operation.h"
#include "shaders.h"

static txe_status copy(txe_image *dst, const txe_image *src, const void *) {
    return txe_draw(&(txe_pass){.shader = &txe_shader_copy, .dst = dst, .inputs = {{"src", src}}});
}

const txe_op txe_op_copy = {
    .info = {"copy", "Copy the image", .formats = ~0U, .examples = {"copy"}},
    .apply = copy,
    .reach = txe_reach_0,
};

txe_status txe_copy(txe_image *dst, const txe_image *src) {
    return txe_operate(&txe_op_copy, dst, src, nullptr);
}

static txe_status gray(txe_image *dst, const txe_image *src, const void *) {
    if (src->shape.format == TXE_FORMAT_COLOUR)
        return txe_luma(dst, src);
    txe_image_share(dst, src);
    return TXE_OK;
}

const txe_op txe_op_gray = {
    .info = {"gray", "Turn colour into grey", .formats = TXE_TAKES_8_BIT, .examples = {"gray"}},
    .apply = gray,
    .reach = txe_reach_0,
};

txe_status txe_gray(txe_image *dst, const txe_image *src) {
    return txe_operate(&txe_op_gray, dst, src, nullptr);
}

static txe_status invert(txe_image *dst, const txe_image *src, const void *) {
    return txe_map(dst, src, (txe_pixel_function){.shader = &txe_shader_invert});
}

const txe_op txe_op_invert = {
    .info = {"invert", "Take each level from 255", .formats = TXE_TAKES_8_BIT,
             .examples = {"invert"}},
    .apply = invert,
    .joins_pass = true,
    .reach = txe_reach_0,
};

txe_status txe_invert(txe_image *dst, const txe_image *src) {
    return txe_operate(&txe_op_invert, dst, src, nullptr);
}
