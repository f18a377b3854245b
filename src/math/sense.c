#include <texeleye/sensing.h>

#include <stdlib.h>

#include "core/draw.h"
#include "core/operation.h"
#include "filter/measure.h"
#include "math/hadamard.h"
#include "shaders.h"

void txe_measurements_free(txe_measurements *measurements) {
    if (!measurements)
        return;
    free(measurements->values);
    *measurements = (txe_measurements){};
}

static txe_status transform(txe_image *plane, const txe_image *src, int channel,
                            const txe_image *signs) {
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_sense_split,
        .dst = plane,
        .shape = signs->shape,
        .inputs = {{"src", src}, {"signs", signs}},
        .uniforms = {TXE_UNIFORM("channel", channel)},
    }));
    TXE_TRY(txe_hadamard(plane, plane, signs, TXE_HADAMARD_DOWN, true));
    return txe_hadamard(plane, plane, signs, TXE_HADAMARD_ACROSS, true);
}

static txe_status measure(const txe_measurements *out, const txe_image *src, txe_shape shape,
                          txe_image *signs, txe_image *plane) {
    txe_random random = {out->seed};
    TXE_TRY(txe_draw_signs(signs, shape, &random));
    size_t row_bytes = 4 * (size_t)txe_columns(shape), taken = 0;
    for (int channel = 0; channel < out->channels; channel++) {
        const uint8_t *sums;
        TXE_TRY(transform(plane, src, channel, signs));
        TXE_TRY(txe_borrow_texels(&sums, plane));
        for (txe_sampler at = txe_sampler_start(out, channel, &random); txe_sampler_next(&at);) {
            int stored = txe_uint16_at(sums + at.y * row_bytes + 2 * (size_t)at.x);
            out->values[taken++] = (int16_t)(stored - TXE_PLANE_ZERO);
        }
    }
    return TXE_OK;
}

txe_status txe_sense(txe_measurements *out, const txe_image *src, double rate, uint32_t seed) {
    TXE_TRY(txe_check_measurable("sense", out, src, TXE_TAKES_8_BIT));
    txe_context *ctx = src->ctx;
    if (!(rate >= TXE_LEAST_RATE && rate <= 1))
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "sense: the rate %g is outside %g..1", rate,
                        TXE_LEAST_RATE);
    txe_shape shape = src->shape;
    txe_measurements taken = {shape.width, shape.height, txe_channel_count(src), .seed = seed};
    TXE_TRY(txe_plane_shape(&shape, ctx, "sense", &taken));
    taken.count = (size_t)(rate * (double)txe_value_count(&taken));
    taken.values = realloc(out->values, (taken.count + 1) * sizeof *taken.values);
    if (!taken.values)
        return txe_fail_memory(ctx);
    *out = taken;

    txe_image signs = txe_image_empty(ctx), plane = signs;
    txe_status status = measure(out, src, shape, &signs, &plane);
    txe_image_reset(&signs);
    txe_image_reset(&plane);
    if (status != TXE_OK)
        txe_measurements_free(out);
    return status;
}
