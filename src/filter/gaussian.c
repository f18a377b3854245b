#include <texeleye/filter.h>

#include <math.h>

#include "core/operation.h"
#include "filter/separable.h"

enum {
    USUAL_SIZE = 5,
    MAX_SIZE = 2 * TXE_MAX_RADIUS + 1,
    MAX_SIGMA = 1000
};

/* A tap this light changes a result by less than 1/1000 of a level. */
constexpr double NEGLIGIBLE_WEIGHT = 1e-6;

static float sigma_down(const txe_gaussian_opts *opts) {
    return opts->sigma_y > 0 ? opts->sigma_y : opts->sigma;
}

static int radius_for(int size, float sigma) {
    if (size == 0)
        size = sigma > 0 ? (int)lrint(sigma * 6.0 + 1) : USUAL_SIZE;
    return size / 2;
}

static txe_taps taps_for(int size, float given_sigma) {
    /* What OpenCV uses for small sizes when it is given no sigma, in 256ths. */
    static const int fixed[][5] = {
        {256}, {128, 64}, {96, 64, 16}, {72, 56, 28, 8}, {60, 51, 30, 13, 4}};
    txe_taps taps = {.radius = radius_for(size, given_sigma)};
    bool is_fixed = given_sigma == 0 && taps.radius < TXE_COUNT(fixed);
    double sigma = given_sigma > 0 ? given_sigma : 0.3 * (taps.radius - 1) + 0.8;
    double weights[TXE_MAX_RADIUS + 1] = {}, total = 0;
    for (int i = 0; i <= taps.radius; i++) {
        weights[i] = is_fixed ? fixed[taps.radius][i] : exp(-0.5 * i * i / (sigma * sigma));
        total += i ? 2 * weights[i] : weights[i];
    }
    while (taps.radius > 0 && weights[taps.radius] < NEGLIGIBLE_WEIGHT * total)
        taps.radius--;
    for (int i = 0; i <= taps.radius; i++)
        taps.weights[i] = (float)(weights[i] / total);
    return taps;
}

static txe_status apply(txe_image *dst, const txe_image *src, const void *any_opts) {
    const txe_gaussian_opts *opts = any_opts;
    txe_taps across = taps_for(opts->size, opts->sigma);
    txe_taps down = taps_for(opts->size, sigma_down(opts));
    return txe_separable(dst, src, &across, &down, opts->border);
}

static int reach(const void *any_opts) {
    const txe_gaussian_opts *opts = any_opts;
    return txe_max(radius_for(opts->size, opts->sigma), radius_for(opts->size, sigma_down(opts)));
}

static txe_status check(txe_context *ctx, const void *opts) {
    if (reach(opts) <= TXE_MAX_RADIUS)
        return TXE_OK;
    return txe_fail(ctx, TXE_ERR_ARGUMENT,
                    "gaussian: that sigma needs a size of %d, and the largest is %d; give a size, "
                    "or shrink the image first",
                    2 * reach(opts) + 1, MAX_SIZE);
}

static const txe_option options[] = {
    TXE_OPTION(INT, txe_gaussian_opts, size, .help = "pixels a side; 0 follows sigma, or is 5",
               .min = 1, .max = MAX_SIZE, .odd = true),
    TXE_OPTION(FLOAT, txe_gaussian_opts, sigma, .help = "in pixels; 0 follows the size", .min = 0,
               .max = MAX_SIGMA),
    TXE_OPTION(FLOAT, txe_gaussian_opts, sigma_y, .help = "downwards; 0 is the same as sigma",
               .min = 0, .max = MAX_SIGMA),
    TXE_BORDER_OPTION(txe_gaussian_opts, TXE_BORDER_REFLECT101),
};

const txe_op txe_op_gaussian = {
    .info = {"gaussian", "Blur, as cv::GaussianBlur", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT,
             .examples = {"gaussian:size=3", "gaussian:size=5", "gaussian:size=11",
                          "gaussian:size=41", "gaussian:size=255"}},
    .opts_size = sizeof(txe_gaussian_opts),
    .apply = apply,
    .reach = reach,
    .check = check,
};

TXE_DEFINE_FILTER(gaussian)
