/* Each channel of each block becomes a grey plane, in which whatever must not count is 0. Either
 * method counts the levels above 0 there, and bin 0 is what is left. */
#include <texeleye/statistics.h>

#include "core/draw.h"
#include "core/tiles.h"
#include "filter/histogram_methods.h"
#include "filter/measure.h"
#include "shaders.h"

static int round_up(int value, int step) {
    return txe_divide_up(value, step) * step;
}

static txe_status make_plane(txe_image *plane, const txe_count_job *job, int channel) {
    txe_shape shape = {
        TXE_FORMAT_GREY,
        round_up(job->src->shape.width, job->gathered > 0 ? TXE_PATCH_WIDTH : TXE_READBACK_WIDTH),
        round_up(job->src->shape.height, job->gathered > 0 ? TXE_PATCH_HEIGHT : 1),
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

/* The readback is queued first, so that the CPU counts while the GPU gathers. */
static txe_status count_plane(uint32_t *counts, txe_image *work, const txe_image *plane,
                              const txe_count_job *job) {
    int height = plane->shape.height;
    int gathered = TXE_PATCH_HEIGHT * (int)(job->gathered * height / TXE_PATCH_HEIGHT);
    if (gathered < height) {
        TXE_TRY(txe_gather(work, plane,
                           (txe_rect){0, gathered, plane->shape.width, height - gathered}));
        TXE_TRY(txe_count_begin(work));
    }
    if (gathered > 0) {
        TXE_TRY(txe_gather_begin(work, plane, gathered, job->worst_case));
        TXE_TRY(txe_flush(plane->ctx));
    }
    if (gathered < height)
        TXE_TRY(txe_count_end(counts, plane->ctx));
    return gathered > 0 ? txe_gather_end(counts, work) : TXE_OK;
}

static txe_status count_block(txe_level_counts *levels, const txe_count_job *whole,
                              txe_rect block) {
    txe_context *ctx = whole->src->ctx;
    txe_image src = txe_image_empty(ctx), mask = src, plane = src, work = src;
    txe_count_job part = {&src, whole->mask ? &mask : nullptr, whole->gathered, whole->worst_case};
    txe_status status = txe_gather(&src, whole->src, block);
    if (status == TXE_OK && whole->mask)
        status = txe_gather(&mask, whole->mask, block);
    for (int c = 0; c < levels->channel_count && status == TXE_OK; c++) {
        status = make_plane(&plane, &part, c);
        if (status == TXE_OK)
            status = count_plane(levels->counts[c], &work, &plane, &part);
    }
    txe_image_reset(&src);
    txe_image_reset(&mask);
    txe_image_reset(&plane);
    txe_image_reset(&work);
    return status;
}

txe_status txe_count_levels(txe_level_counts *out, const txe_count_job *job) {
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
