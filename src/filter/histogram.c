/* The operation, and its choice of where to count. */
#include <texeleye/histogram.h>

#include <math.h>

#include "core/stage.h"
#include "filter/histogram_methods.h"
#include "filter/measure.h"

typedef struct {
    double gathered, seconds;
} timing;

/* The best of a few runs, since the first compiles and waits for earlier work. */
static txe_status time_share(timing *out, const txe_image *src, double gathered) {
    *out = (timing){gathered, INFINITY};
    for (int run = 0; run < 3; run++) {
        txe_level_counts levels;
        double start = txe_seconds();
        TXE_TRY(txe_count_levels(&levels,
                                 &(txe_count_job){src, .gathered = gathered, .worst_case = true}));
        out->seconds = fmin(out->seconds, txe_seconds() - start);
    }
    return TXE_OK;
}

/* Times each method alone, and then both with shares that should end together. Gathering is timed
 * at its slowest, so that a camera's first, black frame does not decide for it. */
static txe_status find_fastest(timing *best, const txe_image *src) {
    timing cpu, gpu, both;
    TXE_TRY(time_share(&cpu, src, 0));
    TXE_TRY(time_share(&gpu, src, 1));
    TXE_TRY(time_share(&both, src, cpu.seconds / (cpu.seconds + gpu.seconds)));
    timing alone = cpu.seconds < gpu.seconds ? cpu : gpu;
    *best = both.seconds < alone.seconds ? both : alone;
    return TXE_OK;
}

/* Once for each doubling of the size. */
static txe_status race(double *gathered, const txe_image *src) {
    static const char key = 0;
    timing *by_size = txe_context_slot(src->ctx, &key, 32 * sizeof *by_size, nullptr);
    if (!by_size)
        return txe_fail_memory(src->ctx);
    timing *best = &by_size[ilogb((double)src->shape.width * src->shape.height)];
    if (best->seconds == 0)
        TXE_TRY(find_fastest(best, src));
    *gathered = best->gathered;
    txe_explain(src->ctx,
                "histogram: gathering %.0f%% on the GPU and counting the rest after a readback, "
                "which was fastest at this size, with %.3f ms",
                100 * best->gathered, best->seconds * 1e3);
    return TXE_OK;
}

/* Gathering fetches each texel up to 64 times, which only a large GPU does faster than it reads
 * the image back. Below a size, its three passes cost more than the readback. */
static const char *reason_not_to_gather(const txe_image *src) {
    if (txe_context_info(src->ctx).software_reason)
        return "the CPU renders";
    if (!txe_has(src->ctx, TXE_FEATURE_HIGHP) || txe_is_small_gpu(src->ctx))
        return "the GPU is small";
    return src->shape.width * src->shape.height < 1 << 15 ? "the image is small" : nullptr;
}

static txe_status choose(double *gathered, const txe_image *src, txe_histogram_method method) {
    const char *reason =
        method == TXE_HISTOGRAM_AUTO ? reason_not_to_gather(src) : "that was asked";
    if (!reason)
        return race(gathered, src);
    *gathered = method == TXE_HISTOGRAM_GATHER;
    txe_explain(src->ctx, "histogram: %s, since %s",
                *gathered > 0 ? "gathering on the GPU" : "counting after a readback", reason);
    return TXE_OK;
}

static txe_status check_mask(const txe_image *mask, const txe_image *src) {
    TXE_TRY(txe_check_source(src->ctx, "histogram's mask", mask, TXE_TAKES_GREY));
    if (mask->shape.width == src->shape.width && mask->shape.height == src->shape.height)
        return TXE_OK;
    return txe_fail(src->ctx, TXE_ERR_ARGUMENT, "histogram: the image is %dx%d, and the mask %dx%d",
                    src->shape.width, src->shape.height, mask->shape.width, mask->shape.height);
}

static txe_status run(txe_stage *stage, txe_image *frame) {
    static const txe_field bins = {nullptr, 256};
    txe_level_counts levels;
    TXE_TRY(txe_histogram(&levels, frame, stage->opts));
    double *value;
    TXE_TRY(
        txe_stage_report(&value, stage,
                         (txe_result){"histogram", &bins, 1, .is_list = levels.channel_count > 1,
                                      .count = levels.channel_count}));
    for (int c = 0; c < levels.channel_count; c++)
        for (int level = 0; level < 256; level++)
            *value++ = levels.counts[c][level];
    return TXE_OK;
}

static const txe_word methods[] = {
    {"auto", TXE_HISTOGRAM_AUTO},
    {"gather", TXE_HISTOGRAM_GATHER},
    {"readback", TXE_HISTOGRAM_READBACK},
    {},
};

static const txe_option options[] = {
    TXE_OPTION(IMAGE, txe_histogram_opts, mask, .help = "counts only where this image is not 0"),
    TXE_OPTION(CHOICE, txe_histogram_opts, method,
               .help = "where to count; the counts are the same", .initial = TXE_HISTOGRAM_AUTO,
               .words = methods),
};

const txe_op txe_op_histogram = {
    .info = {"histogram", "Count each channel's pixels at each of the 256 levels",
             TXE_OPTIONS(options), .formats = TXE_TAKES_8_BIT,
             .examples = {"histogram",
                          "gray,threshold,save:as=lit,recall:with=input,histogram:mask=lit",
                          "histogram:method=gather"}},
    .opts_size = sizeof(txe_histogram_opts),
    .run = run,
};

TXE_DEFINE_DEFAULTS(histogram)

txe_status txe_histogram(txe_level_counts *out, const txe_image *src,
                         const txe_histogram_opts *opts) {
    TXE_TRY(txe_check_measurable("histogram", out, src, TXE_TAKES_8_BIT));
    txe_histogram_opts checked;
    TXE_TRY(txe_op_check(&txe_op_histogram, src->ctx, src, opts, &checked));
    if (checked.mask)
        TXE_TRY(check_mask(checked.mask, src));
    txe_count_job job = {.src = src, .mask = checked.mask};
    TXE_TRY(choose(&job.gathered, src, checked.method));
    return txe_count_levels(out, &job);
}
