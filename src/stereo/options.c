#include "core/operation.h"
#include "stereo/job.h"

#define OPTION(kind, field, ...) TXE_OPTION(kind, txe_stereo_opts, field, __VA_ARGS__)

/* A coarse level needs an iteration for each colour. Three jumps and a data cost fit in a byte. */
static const txe_option options[] = {
    OPTION(INT, disparities, .initial = 64, .min = 2, .max = TXE_MAX_DISPARITIES),
    OPTION(INT, min_disparity, .min = 0, .max = TXE_MAX_DISPARITIES - 2),
    OPTION(INT, levels, .initial = 5, .min = 1, .max = TXE_BP_MAX_LEVELS),
    OPTION(INT, iterations, .initial = 1, .min = 1, .max = 1000),
    OPTION(INT, coarse_iterations, .initial = 4, .min = 2, .max = 1000),
    OPTION(INT, step_penalty, .initial = 9, .min = 0, .max = 64),
    OPTION(INT, jump_penalty, .initial = 22, .min = 0, .max = 64),
    OPTION(BOOL, subpixel, .initial = true),
    OPTION(INT, min_confidence, .min = 0, .max = 255),
    OPTION(INT, speckle_size, .min = 0, .max = TXE_MAX_PIXELS),
    OPTION(INT, max_megabytes, .min = 0, .max = INT32_MAX),
};

static txe_status check(txe_context *ctx, const void *any_opts) {
    const txe_stereo_opts *opts = any_opts;
    int last = opts->min_disparity + opts->disparities - 1;
    if (last >= TXE_MAX_DISPARITIES)
        return txe_fail(
            ctx, TXE_ERR_ARGUMENT,
            "stereo: %d disparities from %d end at %d, and a 16-bit image holds up to %d",
            opts->disparities, opts->min_disparity, last, TXE_MAX_DISPARITIES - 1);
    if (opts->step_penalty > opts->jump_penalty)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "stereo: step_penalty %d is above jump_penalty %d",
                        opts->step_penalty, opts->jump_penalty);
    return TXE_OK;
}

/* With two images in and two out it is no pipeline stage, so the row is not collected. */
static const txe_op row = {
    .info = {.name = "stereo", TXE_OPTIONS(options)},
    .opts_size = sizeof(txe_stereo_opts),
    .check = check,
};

txe_stereo_opts txe_stereo_defaults(void) {
    txe_stereo_opts opts;
    txe_op_defaults(&row, &opts);
    return opts;
}

txe_stereo_opts txe_stereo_fast(void) {
    txe_stereo_opts opts = txe_stereo_defaults();
    opts.half_size = true;
    opts.levels = 4;
    opts.step_penalty = 6;
    opts.jump_penalty = 18;
    return opts;
}

txe_status txe_bp_check_opts(txe_stereo_opts *checked, txe_context *ctx,
                             const txe_stereo_opts *opts) {
    *checked = opts ? *opts : txe_stereo_defaults();
    return txe_op_check_opts(&row, ctx, checked);
}
