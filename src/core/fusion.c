#include "core/gpu.h"

#include <string.h>

#include "core/render.h"

static bool can_be_joined(const txe_pass *pass) {
    txe_format format = pass->dst->shape.format;
    int floats = 0;
    for (int i = 0; i < TXE_MAX_UNIFORMS && pass->uniforms[i].name; i++)
        floats += pass->uniforms[i].count;
    bool writes_every_texel = pass->target == TXE_TARGET_FRESH && !pass->region.width &&
                              !pass->geometry.mesh && !pass->shader->discards;
    return txe_has(pass->dst->ctx, TXE_FEATURE_FUSING) && writes_every_texel &&
           (format == TXE_FORMAT_GREY || format == TXE_FORMAT_COLOUR) &&
           !pass->shader->standalone && !pass->more_uniforms && floats <= TXE_MAX_HELD_FLOATS;
}

bool txe_hold_pass(const txe_pass *pass, const txe_fused *fused) {
    if (!can_be_joined(pass))
        return false;
    txe_held_pass *held = &pass->dst->ctx->held;
    held->pass = *pass;
    held->fused = *fused;
    txe_image_share(&held->dst, pass->dst);
    held->pass.dst = &held->dst;
    for (int i = 0; i < TXE_MAX_INPUTS && pass->inputs[i].name; i++) {
        txe_image_share(&held->inputs[i], pass->inputs[i].image);
        held->pass.inputs[i].image = &held->inputs[i];
    }
    float *values = held->values;
    for (int i = 0; i < TXE_MAX_UNIFORMS && pass->uniforms[i].name; i++) {
        const txe_uniform *uniform = &pass->uniforms[i];
        if (uniform->count > 0)
            held->pass.uniforms[i].values =
                memcpy(values, uniform->values, uniform->count * sizeof *values);
        values += uniform->count;
    }
    return true;
}

bool txe_can_join_held_pass(const txe_image *image) {
    const txe_held_pass *held = &image->ctx->held;
    return held->pass.shader && held->dst.texture == image->texture &&
           image->texture->references == 2 && txe_same_shape(held->dst.shape, image->shape) &&
           held->fused.count < TXE_MAX_FUSED;
}

void txe_fuse(txe_fused *fused, txe_pixel_function function) {
    memcpy(fused->parameters[fused->count], function.parameters, sizeof function.parameters);
    fused->functions[fused->count++] = function.shader;
}

void txe_drop_held_pass(txe_context *ctx) {
    txe_held_pass *held = &ctx->held;
    held->pass.shader = nullptr;
    txe_image_reset(&held->dst);
    for (int i = 0; i < TXE_MAX_INPUTS && held->inputs[i].texture; i++)
        txe_image_reset(&held->inputs[i]);
}

txe_status txe_run_held_pass(txe_context *ctx) {
    if (!ctx->held.pass.shader)
        return TXE_OK;
    /* If another thread has the context, the pass stays held for a later call. */
    TXE_TRY(txe_enter(ctx));
    txe_status status = txe_render(&ctx->held.pass, &ctx->held.fused);
    txe_drop_held_pass(ctx);
    txe_leave(ctx);
    return status;
}
