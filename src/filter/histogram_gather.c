#include "core/draw.h"
#include "filter/histogram_methods.h"
#include "filter/measure.h"
#include "shaders.h"

enum {
    PATCH_X = TXE_PATCH_WIDTH / 4,
    PATCH_Y = TXE_PATCH_HEIGHT,
    CELL = 4,    /* See histogram_count.frag. */
    BATCH_X = 4, /* Patches, whose sum must fit in 16 bits. */
    BATCH_Y = 16,
};

/* `sums` is each pass's result in turn. The shaders say how those are laid out. */
txe_status txe_gather_begin(txe_image *sums, const txe_image *plane, int rows, bool worst_case) {
    int across = plane->shape.width / TXE_PATCH_WIDTH, down = rows / PATCH_Y;
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_histogram_range,
        .dst = sums,
        .shape = {TXE_FORMAT_TEXELS, across, down},
        .inputs = {{"src", plane}},
        .defines = {{"PATCH_X", PATCH_X}, {"PATCH_Y", PATCH_Y}},
        .uniforms = {TXE_UNIFORM("slack", worst_case ? 255 : 0)},
    }));
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_histogram_count,
        .dst = sums,
        .shape = {TXE_FORMAT_TEXELS, 8 * across, 8 * down},
        .inputs = {{"src", plane}, {"ranges", sums}},
        .defines = {{"PATCH_X", PATCH_X}, {"PATCH_Y", PATCH_Y}, {"CELL", CELL}},
        .cost = PATCH_X * PATCH_Y,
    }));
    int batches_x = txe_divide_up(across, BATCH_X), batches_y = txe_divide_up(down, BATCH_Y);
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_histogram_sum,
        .dst = sums,
        .shape = {TXE_FORMAT_TEXELS, 16 * batches_x, 8 * batches_y},
        .inputs = {{"src", sums}},
        .defines = {{"BATCH_X", BATCH_X}, {"BATCH_Y", BATCH_Y}, {"CELL", CELL}},
        .uniforms = {TXE_UNIFORM("patches", across, down),
                     TXE_UNIFORM("batches", batches_x, batches_y)},
    });
}

txe_status txe_gather_end(uint32_t *counts, const txe_image *sums) {
    const uint8_t *bytes;
    TXE_TRY(txe_borrow_texels(&bytes, sums));
    uint32_t above[8][32] = {};
    for (int y = 0; y < sums->shape.height; y++)
        for (int x = 0; x < sums->shape.width; x += 16)
            for (int i = 0; i < 32; i++, bytes += 2)
                above[y % 8][i] += txe_uint16_at(bytes);
    for (int level = 1; level < 256; level++)
        counts[level] += above[(level - 1) / 32][(level - 1) % 32] - above[level / 32][level % 32];
    return TXE_OK;
}
