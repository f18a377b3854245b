/* Gives a pass its target, then holds it or renders it. */
#include "core/gpu.h"

#include "core/render.h"
#include "core/tiles.h"
#include "shaders.h"

static txe_status check_pass(const txe_pass *pass) {
    txe_context *ctx = pass->dst->ctx;
    if (!pass->shader->fp16_safe && !txe_has(ctx, TXE_FEATURE_HIGHP))
        return txe_fail(ctx, TXE_ERR_UNSUPPORTED,
                        "'%s' needs 32-bit arithmetic, and this GPU computes fragments in 16 bits",
                        pass->shader->name);
    for (int i = 0; i < TXE_MAX_INPUTS && pass->inputs[i].name; i++)
        TXE_TRY(txe_check_readable(pass->inputs[i].image));
    return pass->target == TXE_TARGET_KEEP ? txe_check_readable(pass->dst) : TXE_OK;
}

static txe_status unshare(txe_image *image) {
    if (image->texture->references == 1 && !image->texture->foreign)
        return TXE_OK;
    txe_image own = txe_image_empty(image->ctx);
    TXE_TRY(txe_image_allocate(&own, image->shape));
    txe_rect all = {0, 0, image->texture->columns, image->texture->rows};
    txe_status status = txe_paste(&own, 0, 0, image, all);
    if (status == TXE_OK)
        txe_image_move(image, &own);
    txe_image_reset(&own);
    return status;
}

static txe_status draw_entered(const txe_pass *given, const txe_fused *fused) {
    TXE_TRY(txe_run_held_pass(given->dst->ctx));
    TXE_TRY(check_pass(given));

    /* Sharing an input that is also the destination makes the destination take a new texture. */
    txe_pass pass = *given;
    txe_image before = txe_image_empty(pass.dst->ctx);
    for (int i = 0; i < TXE_MAX_INPUTS && pass.inputs[i].name; i++) {
        if (pass.inputs[i].image == pass.dst) {
            txe_image_share(&before, pass.dst);
            pass.inputs[i].image = &before;
        }
    }
    txe_status status;
    if (pass.target == TXE_TARGET_KEEP)
        status = unshare(pass.dst);
    else if (pass.shape.format == TXE_FORMAT_NONE && pass.inputs[0].name)
        status = txe_image_allocate(pass.dst, pass.inputs[0].image->shape);
    else
        status = txe_image_allocate(pass.dst, pass.shape);

    if (status == TXE_OK && !txe_hold_pass(&pass, fused))
        status = txe_render(&pass, fused);
    if (status != TXE_OK && before.texture)
        txe_image_move(pass.dst, &before);
    txe_image_reset(&before);
    return status;
}

static txe_status draw(const txe_pass *pass, const txe_fused *fused) {
    txe_context *ctx = pass->dst->ctx;
    TXE_TRY(txe_enter(ctx));
    txe_status status = draw_entered(pass, fused);
    txe_leave(ctx);
    return status;
}

txe_status txe_draw(const txe_pass *pass) {
    return draw(pass, &(txe_fused){});
}

typedef struct {
    const txe_image *src;
    txe_pixel_function function;
} mapping;

static txe_status map_block(txe_image *result, txe_rect window, const void *user) {
    const mapping *job = user;
    TXE_TRY(txe_gather(result, job->src, window));
    return txe_map(result, result, job->function);
}

txe_status txe_map(txe_image *dst, const txe_image *src, txe_pixel_function function) {
    if (src->tiles)
        return txe_work_in_blocks(dst, src->shape, 0, map_block, &(mapping){src, function});
    if (dst == src && txe_can_join_held_pass(dst)) {
        txe_fuse(&dst->ctx->held.fused, function);
        return TXE_OK;
    }
    txe_fused fused = {};
    txe_fuse(&fused, function);
    return draw(&(txe_pass){.shader = &txe_shader_copy, .dst = dst, .inputs = {{"src", src}}},
                &fused);
}

txe_status txe_clear(txe_image *dst, txe_shape shape) {
    TXE_TRY(txe_image_allocate(dst, shape));
    TXE_TRY(txe_enter(dst->ctx));
    txe_status status = txe_render_clear(dst->texture, 0);
    txe_leave(dst->ctx);
    return status;
}

txe_status txe_paste(txe_image *dst, int x, int y, const txe_image *src, txe_rect part) {
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_paste,
        .dst = dst,
        .inputs = {{"src", src}},
        .uniforms = {TXE_UNIFORM("shift", part.x - x, part.y - y)},
        .target = TXE_TARGET_KEEP,
        .region = {x, y, part.width, part.height},
    });
}
