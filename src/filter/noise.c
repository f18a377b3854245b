/* Detail only ever adds to what a patch measures, so the noise is read from the quiet patches. */
#include <texeleye/denoise.h>

#include <math.h>

#include "core/draw.h"
#include "core/stage.h"
#include "core/tiles.h"
#include "filter/measure.h"
#include "shaders.h"

enum {
    PATCH_WIDTH = 8,
    PATCH_HEIGHT = 16,
    GAIN = 8,
    BINS = 4096,       /* Up to a deviation of 107. */
    MOST_CLIPPED = 10, /* Pixels in a patch. */
};

/* What the mask makes of noise of deviation 1: its norm is 6, and |x| has a mean of sqrt(2/pi). */
#define RESPONSE (GAIN * 6 * sqrt(2 / M_PI))

/* In pure noise, the lower quartile of the patches over their mean. */
constexpr double QUARTILE = 0.895;

typedef struct {
    uint32_t counts[BINS];
    uint32_t total;
} tally;

typedef struct {
    tally all, unclipped;
} tallies;

static void add(tally *tally, int response) {
    tally->counts[txe_min(response, BINS - 1)]++;
    tally->total++;
}

static int lower_quartile(const tally *tally) {
    int bin = 0;
    for (uint32_t so_far = tally->counts[0]; so_far < (tally->total + 3) / 4;)
        so_far += tally->counts[++bin];
    return bin;
}

static txe_status add_patches(tallies *tallies, txe_image *block) {
    int across = block->shape.width / PATCH_WIDTH, down = block->shape.height / PATCH_HEIGHT;
    int rows = down * txe_channel_count(block);
    if (across == 0 || down == 0)
        return TXE_OK;
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_noise_level,
        .dst = block,
        .shape = {TXE_FORMAT_TEXELS, across, rows},
        .inputs = {{"src", block}},
        .defines = {{"ROWS", PATCH_HEIGHT},
                    {"GAIN", GAIN},
                    {"UNIFORM_LOOPS", txe_has(block->ctx, TXE_FEATURE_UNIFORM_LOOPS)}},
        .uniforms = {TXE_UNIFORM("patches_down", down), TXE_UNIFORM("rows", PATCH_HEIGHT)},
        .cost = PATCH_WIDTH * PATCH_HEIGHT,
    }));
    const uint8_t *texel;
    TXE_TRY(txe_borrow_texels(&texel, block));
    for (int i = 0; i < across * rows; i++, texel += 4) {
        int response = txe_uint16_at(texel), clipped = txe_uint16_at(texel + 2);
        add(&tallies->all, response);
        if (clipped <= MOST_CLIPPED)
            add(&tallies->unclipped, response);
    }
    return TXE_OK;
}

/* Blocks are whole patches, so that tiling changes nothing. */
static txe_status add_blocks(tallies *tallies, txe_image *block, const txe_image *src) {
    int side = txe_context_info(src->ctx).max_texture_size / PATCH_HEIGHT * PATCH_HEIGHT;
    txe_rect all = {0, 0, src->shape.width, src->shape.height};
    for (int y = 0; y < all.height; y += side) {
        for (int x = 0; x < all.width; x += side) {
            TXE_TRY(txe_gather(block, src, txe_intersect(all, (txe_rect){x, y, side, side})));
            TXE_TRY(add_patches(tallies, block));
        }
    }
    return TXE_OK;
}

txe_status txe_estimate_noise(float *sigma, const txe_image *src) {
    TXE_TRY(txe_check_measurable("estimate_noise", sigma, src, TXE_TAKES_8_BIT));
    tallies tallies = {};
    txe_image block = txe_image_empty(src->ctx);
    txe_status status = add_blocks(&tallies, &block, src);
    txe_image_reset(&block);
    TXE_TRY(status);
    /* A dark or blown-out frame has little but clipped patches. */
    bool enough = tallies.unclipped.total > tallies.all.total / 200;
    *sigma =
        (float)(lower_quartile(enough ? &tallies.unclipped : &tallies.all) / (RESPONSE * QUARTILE));
    return TXE_OK;
}

static txe_status run(txe_stage *stage, txe_image *frame) {
    static const txe_field number = {nullptr, 1};
    float sigma;
    TXE_TRY(txe_estimate_noise(&sigma, frame));
    double *value;
    TXE_TRY(txe_stage_report(&value, stage, (txe_result){"noise", &number, .field_count = 1}));
    *value = round(sigma * 100.0) / 100;
    return TXE_OK;
}

const txe_op txe_op_noise = {
    .info = {"noise", "Estimate the deviation of the image's noise, in levels",
             .formats = TXE_TAKES_8_BIT, .examples = {"noise"}},
    .run = run,
};
