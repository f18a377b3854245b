/* One pass reduces blocks of texels to a few bytes each, and the CPU adds those up. */
#include <texeleye/statistics.h>

#include "core/draw.h"
#include "core/stage.h"
#include "core/tiles.h"
#include "filter/measure.h"
#include "shaders.h"

/* Texels. totals.frag is exact for up to 256 in a block. Mesa unrolls loops of up to 32, and vc4
 * has no registers for that. */
enum {
    BLOCK_X = 4,
    BLOCK_Y = 33
};

static void add_bands(txe_stats *stats, const uint8_t *texel, int blocks, bool with_sums) {
    txe_channel_stats *end = stats->channels + stats->channel_count;
    for (txe_channel_stats *channel = stats->channels; channel < end; channel++) {
        for (int i = 0; i < blocks; i++, texel += 4) {
            channel->min = txe_min(channel->min, texel[0]);
            channel->max = txe_max(channel->max, texel[1]);
            channel->nonzero += txe_uint16_at(texel + 2);
        }
    }
    for (txe_channel_stats *channel = stats->channels; with_sums && channel < end; channel++)
        for (int i = 0; i < blocks; i++, texel += 4)
            channel->sum += txe_uint16_at(texel) + 256 * txe_uint16_at(texel + 2);
}

/* Leaves its working texels in `part`. */
static txe_status add_part(txe_stats *stats, txe_image *part, bool with_sums) {
    int columns = txe_divide_up(txe_columns(part->shape), BLOCK_X);
    int rows = txe_divide_up(part->shape.height, BLOCK_Y);
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_totals,
        .dst = part,
        .shape = {TXE_FORMAT_TEXELS, columns, rows * stats->channel_count * (with_sums ? 2 : 1)},
        .inputs = {{"src", part}},
        .defines = {{"BLOCK_X", BLOCK_X}, {"BLOCK_Y", BLOCK_Y}},
        .uniforms = {TXE_UNIFORM("blocks", columns, rows)},
        .cost = BLOCK_X * BLOCK_Y,
    }));
    const uint8_t *texels;
    TXE_TRY(txe_borrow_texels(&texels, part));
    add_bands(stats, texels, columns * rows, with_sums);
    return TXE_OK;
}

static txe_status add_totals(txe_stats *stats, const txe_image *src, bool with_sums) {
    txe_image part = txe_image_empty(src->ctx);
    txe_status status = TXE_OK;
    for (txe_rect rect = {}; status == TXE_OK && txe_next_block(&rect, src);) {
        status = txe_gather(&part, src, rect);
        if (status == TXE_OK)
            status = add_part(stats, &part, with_sums);
    }
    txe_image_reset(&part);
    return status;
}

static txe_status measure(txe_stats *out, const txe_image *src, bool with_sums) {
    txe_stats stats = {.channel_count = txe_channel_count(src)};
    for (int c = 0; c < stats.channel_count; c++)
        stats.channels[c].min = 255;
    TXE_TRY(add_totals(&stats, src, with_sums));
    double pixels = (double)src->shape.width * src->shape.height;
    for (int c = 0; c < stats.channel_count; c++)
        stats.channels[c].mean = (double)stats.channels[c].sum / pixels;
    *out = stats;
    return TXE_OK;
}

txe_status txe_statistics(txe_stats *out, const txe_image *src) {
    TXE_TRY(txe_check_measurable("stats", out, src, TXE_TAKES_8_BIT));
    return measure(out, src, true);
}

txe_status txe_count_nonzero(uint64_t *out, const txe_image *src) {
    TXE_TRY(txe_check_measurable("count_nonzero", out, src, TXE_TAKES_GREY));
    txe_stats stats;
    TXE_TRY(measure(&stats, src, false));
    *out = stats.channels[0].nonzero;
    return TXE_OK;
}

static txe_status run(txe_stage *stage, txe_image *frame) {
    static const txe_field fields[] = {
        {"min", 1}, {"max", 1}, {"mean", 1}, {"sum", 1}, {"nonzero", 1}};
    txe_stats stats;
    TXE_TRY(measure(&stats, frame, true));
    double *value;
    TXE_TRY(txe_stage_report(&value, stage,
                             (txe_result){"stats", fields, TXE_COUNT(fields),
                                          .is_list = stats.channel_count > 1,
                                          .count = stats.channel_count}));
    for (int c = 0; c < stats.channel_count; c++) {
        *value++ = stats.channels[c].min;
        *value++ = stats.channels[c].max;
        *value++ = stats.channels[c].mean;
        *value++ = (double)stats.channels[c].sum;
        *value++ = (double)stats.channels[c].nonzero;
    }
    return TXE_OK;
}

const txe_op txe_op_stats = {
    .info = {"stats", "Measure each channel's minimum, maximum, mean, sum and non-zero pixels",
             .formats = TXE_TAKES_8_BIT, .examples = {"stats"}},
    .run = run,
};
