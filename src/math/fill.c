/* Halves the known pixels down to one, and on the way back up starts each level from the one above
 * it. A few iterations on each level then close a hole of any size. */
#include <texeleye/sensing.h>

#include "core/draw.h"
#include "core/operation.h"
#include "filter/measure.h"
#include "shaders.h"

enum {
    ITERATIONS = 12, /* On each level. */
    MAX_LEVELS = 17, /* From TXE_MAX_SIDE down to 1. */
    MAX_CHANNELS = 3,
};

typedef struct {
    txe_image levels[MAX_LEVELS], channels[MAX_CHANNELS], earlier;
} workspace;

static txe_status relax(txe_image *values, txe_image *earlier) {
    txe_image_share(earlier, values);
    for (int i = 0; i < ITERATIONS; i++) {
        TXE_TRY(txe_draw(&(txe_pass){
            .shader = &txe_shader_fill_relax,
            .dst = earlier,
            .inputs = {{"src", values}, {"earlier", earlier}},
        }));
        txe_image relaxed = txe_image_empty(values->ctx);
        txe_image_move(&relaxed, earlier);
        txe_image_move(earlier, values);
        txe_image_move(values, &relaxed);
    }
    return TXE_OK;
}

/* The levels that follow `level` are its workspace. */
static txe_status fill_level(txe_image *level, txe_image *earlier) {
    txe_shape shape = level->shape;
    if (shape.width == 1 && shape.height == 1)
        return TXE_OK;
    txe_image *coarser = level + 1;
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_fill_halve,
        .dst = coarser,
        .shape = {shape.format, txe_divide_up(shape.width, 2), txe_divide_up(shape.height, 2)},
        .inputs = {{"src", level}},
    }));
    TXE_TRY(fill_level(coarser, earlier));
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_fill_guess,
        .dst = level,
        .shape = shape,
        .inputs = {{"src", coarser}, {"fine", level}},
    }));
    return relax(level, earlier);
}

static txe_status fill(txe_image *dst, const txe_image *src, const txe_image *known,
                       workspace *work) {
    int channels = txe_channel_count(src);
    for (int i = 0; i < channels; i++) {
        TXE_TRY(txe_draw(&(txe_pass){
            .shader = &txe_shader_fill_split,
            .dst = work->levels,
            .shape = {TXE_FORMAT_TEXELS, src->shape.width, src->shape.height},
            .inputs = {{"src", src}, {known ? "mask" : nullptr, known}},
            .defines = {{"MASKED", known != nullptr}},
            .uniforms = {TXE_UNIFORM("channel", i)},
        }));
        TXE_TRY(fill_level(work->levels, &work->earlier));
        txe_image_move(&work->channels[i], work->levels);
    }
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_fill_join,
        .dst = dst,
        .shape = src->shape,
        .inputs = {{"src", &work->channels[0]},
                   {channels > 1 ? "green" : nullptr, &work->channels[1]},
                   {"blue", &work->channels[2]}},
        .defines = {{"LANES", txe_lanes(src->shape.format)}},
    });
}

static txe_status check(txe_context *ctx, const txe_image *src, const txe_image *known) {
    TXE_TRY(
        txe_check_source(ctx, "fill", src, TXE_TAKES_8_BIT | TXE_FORMAT_BIT(TXE_FORMAT_GREY16)));
    int width = src->shape.width, height = src->shape.height;
    int limit = txe_context_info(ctx).max_texture_size;
    if (width > limit || height > limit)
        return txe_fail(ctx, TXE_ERR_LIMIT, "fill: %dx%d is past this GPU's limit of %dx%d", width,
                        height, limit, limit);
    if (!known)
        return TXE_OK;
    TXE_TRY(txe_check_source(ctx, "fill's mask", known, TXE_TAKES_GREY));
    if (known->shape.width != width || known->shape.height != height)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "fill: the image is %dx%d, and its mask %dx%d",
                        width, height, known->shape.width, known->shape.height);
    return TXE_OK;
}

txe_status txe_fill(txe_image *dst, const txe_image *src, const txe_image *known) {
    if (!dst)
        return TXE_ERR_ARGUMENT;
    TXE_TRY(check(dst->ctx, src, known));
    txe_image empty = txe_image_empty(dst->ctx);
    workspace work = {.channels = {empty, empty, empty}, .earlier = empty};
    for (int i = 0; i < MAX_LEVELS; i++)
        work.levels[i] = empty;
    txe_status status = fill(dst, src, known, &work);
    for (int i = 0; i < MAX_LEVELS; i++)
        txe_image_reset(&work.levels[i]);
    for (int i = 0; i < MAX_CHANNELS; i++)
        txe_image_reset(&work.channels[i]);
    txe_image_reset(&work.earlier);
    return status;
}
