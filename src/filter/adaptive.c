#include <texeleye/filter.h>
#include <texeleye/mask.h>
#include <texeleye/smooth.h>

#include <math.h>

#include "core/draw.h"
#include "core/operation.h"
#include "shaders.h"

static txe_status local_mean(txe_image *mean, const txe_image *src, const txe_adaptive_opts *opts) {
    if (opts->method == TXE_ADAPTIVE_MEAN)
        return txe_box(mean, src, &(txe_box_opts){opts->size, TXE_BORDER_REPLICATE});
    return txe_gaussian(mean, src,
                        &(txe_gaussian_opts){.size = opts->size, .border = TXE_BORDER_REPLICATE});
}

static txe_status apply(txe_image *dst, const txe_image *src, const void *any_opts) {
    const txe_adaptive_opts *opts = any_opts;
    txe_image mean = txe_image_empty(src->ctx);
    txe_status status = local_mean(&mean, src, opts);
    if (status == TXE_OK)
        status = txe_draw(&(txe_pass){
            .shader = &txe_shader_exceeds,
            .dst = dst,
            .inputs = {{"src", src}, {"other", &mean}},
            .uniforms = {TXE_UNIFORM("margin", 0.5F - ceilf(opts->offset))},
        });
    txe_image_reset(&mean);
    return status;
}

static int reach(const void *opts) {
    return ((const txe_adaptive_opts *)opts)->size / 2;
}

static const txe_word methods[] = {
    {"mean", TXE_ADAPTIVE_MEAN}, {"gaussian", TXE_ADAPTIVE_GAUSSIAN}, {}};

static const txe_option options[] = {
    TXE_OPTION(INT, txe_adaptive_opts, size, .help = "pixels a side", .initial = 11, .min = 3,
               .max = 255, .odd = true),
    TXE_OPTION(FLOAT, txe_adaptive_opts, offset, .help = "levels to take off the mean",
               .initial = 5, .min = -255, .max = 255),
    TXE_OPTION(CHOICE, txe_adaptive_opts, method, .help = "how the neighbours are weighted",
               .words = methods),
};

const txe_op txe_op_adaptive = {
    .info = {"adaptive", "Threshold at the local mean, as cv::adaptiveThreshold",
             TXE_OPTIONS(options), .formats = TXE_TAKES_8_BIT,
             .examples = {"adaptive:size=11:offset=5", "adaptive:size=255"}},
    .opts_size = sizeof(txe_adaptive_opts),
    .apply = apply,
    .reach = reach,
};

TXE_DEFINE_FILTER(adaptive)
