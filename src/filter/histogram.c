/* Each channel of each block becomes a grey plane, in which whatever must not count is 0. Either
 * method counts the levels above 0 there, and bin 0 is what is left. */
#include <texeleye/histogram.h>

#include <math.h>

#include <texeleye/statistics.h>

#include "core/draw.h"
#include "core/stage.h"
#include "core/tiles.h"
#include "filter/histogram_methods.h"
#include "filter/measure.h"
#include "shaders.h"

typedef struct {
    const txe_image *src, *mask;
    bool gathers;
    bool worst_case;
} job;

static int round_up(int value, int step) {
    return txe_divide_up(value, step) * step;
}

static txe_status make_plane(txe_image *plane, const job *job, int channel) {
    txe_shape shape = {
        TXE_FORMAT_GREY,
        round_up(job->src->shape.width, job->gathers ? TXE_PATCH_WIDTH : TXE_READBACK_WIDTH),
        round_up(job->src->shape.height, job->gathers ? TXE_PATCH_HEIGHT : 1),
    };
    if (!job->mask && txe_same_shape(shape, job->src->shape)) {
        txe_image_share(plane, job->src);
        return TXE_OK;
    }
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_histogram_plane,
        .dst = plane,
        .shape = shape,
        .inputs = {{"src", job->src}, {job->mask ? "mask" : nullptr, job->mask}},
        .defines = {{"MASKED", job->mask != nullptr}},
        .uniforms = {TXE_UNIFORM("channel", channel == 0, channel == 1, channel == 2, 0)},
    });
}

static txe_status count_block(txe_level_counts *levels, const job *whole, txe_rect block) {
    txe_context *ctx = whole->src->ctx;
    txe_image src = txe_image_empty(ctx), mask = txe_image_empty(ctx), plane = txe_image_empty(ctx);
    job part = {&src, whole->mask ? &mask : nullptr, whole->gathers, whole->worst_case};
    txe_status status = txe_gather(&src, whole->src, block);
    if (status == TXE_OK && whole->mask)
        status = txe_gather(&mask, whole->mask, block);
    for (int c = 0; c < levels->channel_count && status == TXE_OK; c++) {
        status = make_plane(&plane, &part, c);
        if (status == TXE_OK)
            status = part.gathers ? txe_gather_counts(levels->counts[c], &plane, part.worst_case)
                                  : txe_read_and_count(levels->counts[c], &plane);
    }
    txe_image_reset(&src);
    txe_image_reset(&mask);
    txe_image_reset(&plane);
    return status;
}

static txe_status count(txe_level_counts *out, const job *job) {
    const txe_image *src = job->src;
    txe_level_counts levels = {.channel_count = txe_channel_count(src)};
    int padding = TXE_PATCH_WIDTH / 2; /* On each side. */
    for (txe_rect block = {}; txe_next_block_within(&block, src->ctx, src->shape, padding);)
        TXE_TRY(count_block(&levels, job, block));
    uint64_t pixels = (uint64_t)src->shape.width * src->shape.height;
    if (job->mask)
        TXE_TRY(txe_count_nonzero(&pixels, job->mask));
    for (int c = 0; c < levels.channel_count; c++) {
        levels.counts[c][0] = (uint32_t)pixels;
        for (int level = 1; level < 256; level++)
            levels.counts[c][0] -= levels.counts[c][level];
    }
    *out = levels;
    return TXE_OK;
}

/* The best of a few runs, since the first compiles and waits for earlier work. */
static txe_status time_method(double *seconds, const txe_image *src, bool gathers) {
    *seconds = INFINITY;
    for (int run = 0; run < 3; run++) {
        txe_level_counts levels;
        double start = txe_seconds();
        TXE_TRY(count(&levels, &(job){src, .gathers = gathers, .worst_case = true}));
        *seconds = fmin(*seconds, txe_seconds() - start);
    }
    return TXE_OK;
}

/* Times both methods once for each doubling of the size. Gathering is timed at its slowest, so
 * that a camera's first, black frame does not decide for it. */
static txe_status race(bool *gathers, const txe_image *src) {
    typedef struct {
        double gather, readback; /* Seconds; 0 until measured. */
    } times;
    static const char key = 0;
    times *by_size = txe_context_slot(src->ctx, &key, 32 * sizeof *by_size, nullptr);
    if (!by_size)
        return txe_fail_memory(src->ctx);
    times *known = &by_size[ilogb((double)src->shape.width * src->shape.height)];
    if (known->gather == 0) {
        times measured;
        TXE_TRY(time_method(&measured.gather, src, true));
        TXE_TRY(time_method(&measured.readback, src, false));
        *known = measured;
    }
    *gathers = known->gather < known->readback;
    txe_explain(src->ctx,
                "histogram: %s; at this size gathering took at most %.3f ms, and counting after a "
                "readback %.3f ms",
                *gathers ? "gathering on the GPU" : "counting after a readback",
                known->gather * 1e3, known->readback * 1e3);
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

static txe_status choose(bool *gathers, const txe_image *src, txe_histogram_method method) {
    const char *reason =
        method == TXE_HISTOGRAM_AUTO ? reason_not_to_gather(src) : "that was asked";
    if (!reason)
        return race(gathers, src);
    *gathers = method == TXE_HISTOGRAM_GATHER;
    txe_explain(src->ctx, "histogram: %s, since %s",
                *gathers ? "gathering on the GPU" : "counting after a readback", reason);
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
    job job = {.src = src, .mask = checked.mask};
    TXE_TRY(choose(&job.gathers, src, checked.method));
    return count(out, &job);
}
