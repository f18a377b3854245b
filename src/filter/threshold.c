#include <texeleye/threshold.h>

#include <math.h>

#include "core/draw.h"
#include "core/operation.h"
#include "shaders.h"

static txe_status apply(txe_image *dst, const txe_image *src, const void *any_opts) {
    const txe_threshold_opts *opts = any_opts;
    float least_kept = floorf(opts->value) + 1;
    return txe_map(dst, src, (txe_pixel_function){&txe_shader_threshold, {least_kept}});
}

static const txe_option options[] = {
    TXE_OPTION(FLOAT, txe_threshold_opts, value, .help = "the highest level that becomes 0",
               .initial = 127, .min = 0, .max = 255),
};

const txe_op txe_op_threshold = {
    .info = {"threshold", "255 above a value, and 0 elsewhere", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT, .examples = {"threshold:value=100"}},
    .opts_size = sizeof(txe_threshold_opts),
    .apply = apply,
    .joins_pass = true,
    .reach = txe_reach_0,
};

TXE_DEFINE_FILTER(threshold)
