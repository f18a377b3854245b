#include <texeleye/denoise.h>

#include <math.h>

#include "core/operation.h"
#include "filter/measure.h"
#include "filter/nonlocal.h"

enum {
    AUTO = TXE_DENOISE_AUTO,
    OPENCV_PATCH = 7,
    OPENCV_SEARCH = 21,
    AUTO_PATCH = 5,
    AUTO_SEARCH = 11,
};

/* Weights divide by h, and below this they no longer change. */
constexpr float LEAST_H = 0.01F;

static bool is_plain(const txe_denoise_opts *opts) {
    return opts->h != AUTO && opts->sigma == AUTO;
}

static bool needs_estimate(const txe_denoise_opts *opts) {
    return opts->h == AUTO && opts->sigma == AUTO;
}

static int radius_of(int given, int otherwise) {
    return (given == AUTO ? otherwise : given) / 2;
}

static txe_nonlocal plain_filter(const txe_denoise_opts *opts, int channels) {
    int patch = radius_of(opts->patch, OPENCV_PATCH);
    float area = (float)((2 * patch + 1) * (2 * patch + 1));
    /* OpenCV rounds a patch's sum down to a multiple of this, which tells when h is small. */
    float step = exp2f(ceilf(log2f(area)));
    return (txe_nonlocal){
        .h = opts->h,
        .allowance = (step - 1) / 2 / (area * (float)channels),
        .patch = patch,
        .search = radius_of(opts->search, OPENCV_SEARCH),
        .centre_weight = 1,
    };
}

/* Fitted to the best PSNR on photos. Colour patches tell more apart, and need less. */
static float best_h(float sigma, int channels) {
    return (channels == 1 ? 1.35F : 1.2F) * sigma / (1 + sigma / 31);
}

static txe_nonlocal filter_for(const txe_denoise_opts *opts, int channels) {
    if (is_plain(opts))
        return plain_filter(opts, channels);
    return (txe_nonlocal){
        .h = opts->h != AUTO ? opts->h : best_h(opts->sigma, channels),
        /* Two noisy copies of one patch differ by this much. */
        .allowance = 2 * opts->sigma * opts->sigma,
        .patch = radius_of(opts->patch, AUTO_PATCH),
        .search = radius_of(opts->search, AUTO_SEARCH),
        .spread = 1,
        /* A patch matches itself better than it could match any other. */
        .centre_weight = 0.5F,
    };
}

static int reach(const void *opts) {
    if (needs_estimate(opts))
        return -1;
    txe_nonlocal filter = filter_for(opts, 1);
    return filter.search + filter.patch + filter.spread;
}

static txe_status apply(txe_image *dst, const txe_image *src, const void *any_opts) {
    txe_denoise_opts opts = *(const txe_denoise_opts *)any_opts;
    if (needs_estimate(&opts)) {
        TXE_TRY(txe_estimate_noise(&opts.sigma, src));
        txe_nonlocal picked = filter_for(&opts, txe_channel_count(src));
        txe_explain(src->ctx, "denoise: the noise's sigma is %.2f, so h=%.2f:patch=%d:search=%d",
                    opts.sigma, picked.h, 2 * picked.patch + 1, 2 * picked.search + 1);
        return txe_denoise(dst, src, &opts);
    }
    txe_nonlocal filter = filter_for(&opts, txe_channel_count(src));
    if (filter.search == 0) {
        txe_image_share(dst, src);
        return TXE_OK;
    }
    filter.h = fmaxf(filter.h, LEAST_H);
    return txe_nonlocal_means(dst, src, &filter);
}

static const txe_word automatic[] = {{"auto", AUTO}, {}};

static const txe_option options[] = {
    TXE_OPTION(FLOAT, txe_denoise_opts, h, .help = "the strength, in levels", .initial = AUTO,
               .min = 0, .max = 1000, .words = automatic),
    TXE_OPTION(INT, txe_denoise_opts, patch, .help = "the side of the patches; 7 with only h",
               .initial = AUTO, .min = 1, .max = 21, .odd = true, .words = automatic),
    TXE_OPTION(INT, txe_denoise_opts, search, .help = "the side of the window; 21 with only h",
               .initial = AUTO, .min = 1, .max = 63, .odd = true, .words = automatic),
    TXE_OPTION(FLOAT, txe_denoise_opts, sigma, .help = "the noise's deviation, if it is known",
               .initial = AUTO, .min = 0, .max = 255, .words = automatic),
};

const txe_op txe_op_denoise = {
    .info = {"denoise", "Non-local means: OpenCV's with h, and otherwise tuned to the noise",
             TXE_OPTIONS(options), .formats = TXE_TAKES_8_BIT,
             .examples = {"denoise", "denoise:h=10:search=9",
                          "denoise:sigma=10:patch=21:search=3"}},
    .opts_size = sizeof(txe_denoise_opts),
    .apply = apply,
    .reach = reach,
};

TXE_DEFINE_FILTER(denoise)
