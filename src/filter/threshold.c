#include <texeleye/threshold.h>

#include <float.h>
#include <math.h>

#include <texeleye/histogram.h>

#include "core/draw.h"
#include "core/operation.h"
#include "shaders.h"

/* Only rounding settles a tie between two splits, so the means are kept as running values in the
 * order in which OpenCV rounds them. */
int txe_otsu_value(const uint32_t counts[256]) {
    double pixels = 0, sum = 0;
    for (int level = 0; level < 256; level++) {
        pixels += counts[level];
        sum += (double)level * counts[level];
    }
    if (pixels == 0)
        return 0;
    double one_pixel = 1 / pixels, mean = sum * one_pixel;
    double dark_share = 0, dark_mean = 0, best_variance = 0;
    int best = 0;
    for (int level = 0; level < 256; level++) {
        double share = counts[level] * one_pixel, dark_sum = dark_mean * dark_share + level * share;
        dark_share += share;
        double light_share = 1 - dark_share;
        if (fmin(dark_share, light_share) < FLT_EPSILON)
            continue;
        dark_mean = dark_sum / dark_share;
        double gap = dark_mean - (mean - dark_share * dark_mean) / light_share;
        double variance = dark_share * light_share * gap * gap;
        if (variance > best_variance) {
            best_variance = variance;
            best = level;
        }
    }
    return best;
}

static txe_status apply_otsu(txe_image *dst, const txe_image *src) {
    txe_level_counts levels;
    TXE_TRY(txe_histogram(&levels, src, nullptr));
    int values[3] = {};
    for (int c = 0; c < levels.channel_count; c++) {
        values[c] = txe_otsu_value(levels.counts[c]);
        txe_explain(src->ctx, "threshold: Otsu's value is %d", values[c]);
    }
    txe_pixel_function function = {&txe_shader_threshold, {}};
    for (int lane = 0; lane < 4; lane++)
        function.parameters[lane] = (float)values[lane % levels.channel_count] + 1;
    return txe_map(dst, src, function);
}

static bool is_otsu(const txe_threshold_opts *opts) {
    return opts->value == TXE_THRESHOLD_OTSU;
}

static txe_status apply(txe_image *dst, const txe_image *src, const void *any_opts) {
    const txe_threshold_opts *opts = any_opts;
    if (is_otsu(opts))
        return apply_otsu(dst, src);
    float kept = floorf(opts->value) + 1;
    return txe_map(dst, src, (txe_pixel_function){&txe_shader_threshold, {kept, kept, kept, kept}});
}

static int reach(const void *opts) {
    return is_otsu(opts) ? -1 : 0;
}

static const txe_option options[] = {
    TXE_OPTION(FLOAT, txe_threshold_opts, value, .help = "the highest level that becomes 0",
               .initial = 127, .min = 0, .max = 255,
               .words = (const txe_word[]){{"otsu", TXE_THRESHOLD_OTSU}, {}}),
};

const txe_op txe_op_threshold = {
    .info = {"threshold", "255 above a value, and 0 elsewhere", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT,
             .examples = {"threshold:value=100", "threshold:value=otsu"}},
    .opts_size = sizeof(txe_threshold_opts),
    .apply = apply,
    .joins_pass = true,
    .reach = reach,
};

TXE_DEFINE_FILTER(threshold)
