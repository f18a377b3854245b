#include <texeleye/mask.h>

#include "core/draw.h"
#include "core/operation.h"
#include "shaders.h"

enum {
    HUES = 180
};

static txe_status apply(txe_image *dst, const txe_image *src, const void *any_opts) {
    const txe_hsv_opts *opts = any_opts;
    bool wraps = opts->min_hue > opts->max_hue;
    if (src->shape.format == TXE_FORMAT_GREY) {
        bool takes_grey = (wraps || opts->min_hue == 0) && opts->min_saturation == 0;
        float most = takes_grey ? (float)opts->max_value : -1;
        return txe_map(dst, src,
                       (txe_pixel_function){&txe_shader_in_range, {opts->min_value, most}});
    }
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_hsv,
        .dst = dst,
        .shape = {TXE_FORMAT_GREY, src->shape.width, src->shape.height},
        .inputs = {{"src", src}},
        .uniforms = {TXE_UNIFORM("least", opts->min_hue, opts->min_saturation, opts->min_value),
                     TXE_UNIFORM("most", opts->max_hue + wraps * HUES, opts->max_saturation,
                                 opts->max_value)},
    });
}

static txe_status check(txe_context *ctx, const void *any_opts) {
    const txe_hsv_opts *opts = any_opts;
    if (opts->min_saturation <= opts->max_saturation && opts->min_value <= opts->max_value)
        return TXE_OK;
    const char *part = opts->min_value > opts->max_value ? "value" : "saturation";
    return txe_fail(ctx, TXE_ERR_ARGUMENT, "hsv: min_%s is above max_%s; only the hue may wrap",
                    part, part);
}

static const txe_option options[] = {
    TXE_OPTION(INT, txe_hsv_opts, min_hue, .help = "in half degrees: red 0, green 60, blue 120",
               .max = HUES - 1),
    TXE_OPTION(INT, txe_hsv_opts, max_hue, .help = "below min_hue, the range wraps through red",
               .initial = HUES - 1, .max = HUES),
    TXE_OPTION(INT, txe_hsv_opts, min_saturation, .help = "0 is grey", .max = 255),
    TXE_OPTION(INT, txe_hsv_opts, max_saturation, .help = "255 is a pure colour", .initial = 255,
               .max = 255),
    TXE_OPTION(INT, txe_hsv_opts, min_value, .help = "of the brightest channel", .max = 255),
    TXE_OPTION(INT, txe_hsv_opts, max_value, .help = "of the brightest channel", .initial = 255,
               .max = 255),
};

const txe_op txe_op_hsv = {
    .info = {"hsv", "Mask a range of hue, saturation and value", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT,
             .examples = {"hsv:min_hue=170:max_hue=10:min_saturation=100:min_value=50"}},
    .opts_size = sizeof(txe_hsv_opts),
    .apply = apply,
    .reach = txe_reach_0,
    .check = check,
};

TXE_DEFINE_FILTER(hsv)
