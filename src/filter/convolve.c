#include <texeleye/smooth.h>

#include <math.h>

#include "core/draw.h"
#include "core/operation.h"
#include "shaders.h"

enum {
    MAX_SIDE = 31,
    MAX_PADDED_ROW = MAX_SIDE + 5
};

static int width_of(const txe_convolve_opts *opts) {
    return opts->width ? opts->width : (int)lrint(sqrt(opts->kernel.count));
}

static int height_of(const txe_convolve_opts *opts) {
    return opts->kernel.count / width_of(opts);
}

static txe_status apply(txe_image *dst, const txe_image *src, const void *any_opts) {
    const txe_convolve_opts *opts = any_opts;
    int width = width_of(opts), height = height_of(opts), lanes = txe_lanes(src->shape.format);
    int left = width / 2, right = width - 1 - left, up = height / 2;
    int before = txe_divide_up(left, lanes), texels = before + 1 + txe_divide_up(right, lanes);
    /* A tap's four pixels end in some texel, and start 0 to 3 pixels back from its first. */
    float weights[MAX_SIDE * MAX_PADDED_ROW] = {};
    for (int i = 0; i < opts->kernel.count; i++) {
        int x = before * lanes + i % width - left, texel = txe_divide_up(x, lanes);
        weights[(i / width * texels + texel) * lanes + texel * lanes - x] =
            opts->kernel.values[i] * opts->scale;
    }
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_convolve,
        .dst = dst,
        .inputs = {{"src", src}},
        .defines = {{"LEFT", -left},
                    {"RIGHT", right},
                    {"TOP", -up},
                    {"ROWS", height},
                    {"TEXELS", texels},
                    {"UNIFORM_LOOPS", txe_has(src->ctx, TXE_FEATURE_UNIFORM_LOOPS)}},
        .uniforms = {{"weights", weights, height * texels * lanes},
                     TXE_UNIFORM("texels", texels),
                     TXE_UNIFORM("offset", opts->offset)},
        .border = opts->border,
        .reach_x = left,
        .reach_y = up,
        .cost = (float)(height * texels),
    });
}

static int reach(const void *opts) {
    return txe_max(width_of(opts), height_of(opts)) / 2;
}

static txe_status check(txe_context *ctx, const void *any_opts) {
    const txe_convolve_opts *opts = any_opts;
    int count = opts->kernel.count, width = width_of(opts), height = height_of(opts);
    if (!opts->width && width * width != count)
        return txe_fail(ctx, TXE_ERR_ARGUMENT,
                        "convolve: %d numbers make no square; give the kernel's width", count);
    if (width * height != count)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "convolve: %d numbers do not fill rows of %d", count,
                        width);
    if (width > MAX_SIDE || height > MAX_SIDE)
        return txe_fail(ctx, TXE_ERR_LIMIT,
                        "convolve: the kernel is %dx%d, and the largest is %dx%d", width, height,
                        MAX_SIDE, MAX_SIDE);
    return TXE_OK;
}

static const txe_option options[] = {
    TXE_OPTION(LIST, txe_convolve_opts, kernel, .help = "the weights, row after row", .min = -1e6,
               .max = 1e6, .required = true),
    TXE_OPTION(INT, txe_convolve_opts, width, .help = "of the kernel; 0 is a square",
               .max = MAX_SIDE),
    TXE_OPTION(FLOAT, txe_convolve_opts, scale, .help = "multiplies the sum", .initial = 1,
               .min = -1e6, .max = 1e6),
    TXE_OPTION(FLOAT, txe_convolve_opts, offset, .help = "is added to the result", .min = -1e6,
               .max = 1e6),
    TXE_BORDER_OPTION(txe_convolve_opts, TXE_BORDER_REFLECT101),
};

const txe_op txe_op_convolve = {
    .info = {"convolve", "Apply any kernel, as cv::filter2D", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT,
             .examples = {"convolve:kernel=[0,-1,0,-1,5,-1,0,-1,0]",
                          "convolve:kernel=[-1,0,1]:width=3:offset=128"}},
    .opts_size = sizeof(txe_convolve_opts),
    .apply = apply,
    .reach = reach,
    .check = check,
};

TXE_DEFINE_FILTER(convolve)
