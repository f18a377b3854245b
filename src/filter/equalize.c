#include <texeleye/histogram.h>

#include <math.h>

#include "core/draw.h"
#include "core/operation.h"
#include "core/transfer.h"
#include "shaders.h"

/* The darkest level becomes 0, and the others follow the running count. A flat image stays as it
 * is. The arithmetic is in floats, as OpenCV's is. */
static void fill_table(uint8_t tables[256][4], int lane, const uint32_t *counts, uint32_t pixels) {
    int darkest = 0;
    while (darkest < 255 && counts[darkest] == 0)
        darkest++;
    if (counts[darkest] == pixels) {
        tables[darkest][lane] = (uint8_t)darkest;
        return;
    }
    float scale = 255.0F / (float)(pixels - counts[darkest]);
    uint32_t so_far = 0;
    for (int level = darkest + 1; level < 256; level++) {
        so_far += counts[level];
        tables[level][lane] = (uint8_t)lrintf((float)so_far * scale);
    }
}

typedef struct {
    const txe_image *tables;
} look_up_opts;

static txe_status look_up(txe_image *dst, const txe_image *src, const void *opts) {
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_look_up,
        .dst = dst,
        .inputs = {{"src", src}, {"tables", ((const look_up_opts *)opts)->tables}},
    });
}

static txe_status apply(txe_image *dst, const txe_image *src, const void *) {
    /* A row with a reach, so that the core takes it over a tiled image. */
    static const txe_op by_table = {
        .info = {"equalize", .formats = TXE_TAKES_8_BIT},
        .opts_size = sizeof(look_up_opts),
        .apply = look_up,
        .reach = txe_reach_0,
    };
    txe_level_counts levels;
    TXE_TRY(txe_histogram(&levels, src, nullptr));
    uint8_t bytes[256][4] = {};
    for (int lane = 0; lane < 4; lane++)
        fill_table(bytes, lane, levels.counts[lane % levels.channel_count],
                   src->shape.width * src->shape.height);
    txe_image tables = txe_image_empty(src->ctx);
    txe_status status = txe_write_texels(&tables, (txe_shape){TXE_FORMAT_TEXELS, 16, 16}, bytes, 0);
    if (status == TXE_OK)
        status = txe_operate(&by_table, dst, src, &(look_up_opts){&tables});
    txe_image_reset(&tables);
    return status;
}

const txe_op txe_op_equalize = {
    .info = {"equalize", "Spread each channel's levels evenly from 0 to 255",
             .formats = TXE_TAKES_8_BIT, .examples = {"equalize"}},
    .apply = apply,
};

txe_status txe_equalize(txe_image *dst, const txe_image *src) {
    return txe_operate(&txe_op_equalize, dst, src, nullptr);
}
