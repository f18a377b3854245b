#include "core/transfer.h"

#include "base/layout.h"
#include "core/gpu.h"
#include "core/render.h"

static size_t row_bytes(txe_shape shape) {
    return (size_t)shape.width * 4 / txe_lanes(shape.format);
}

txe_status txe_write_texels(txe_image *dst, txe_shape shape, const void *bytes, size_t stride) {
    txe_context *ctx = dst->ctx;
    TXE_TRY(txe_check_fits_texture(ctx, shape));
    size_t used = row_bytes(shape), texel_stride = (size_t)txe_columns(shape) * 4;
    stride = stride ? stride : used;
    /* ES 2.0 takes only whole texels in rows with no padding. */
    if (used != texel_stride || stride != texel_stride) {
        TXE_TRY(txe_buffer_reserve(&ctx->staging, texel_stride * shape.height, &ctx->error));
        txe_copy_rows(ctx->staging.data, texel_stride, bytes, stride, used, shape.height);
        bytes = ctx->staging.data;
    }
    TXE_TRY(txe_enter(ctx));
    /* The held pass may be all that keeps this image's texture from being reused. */
    txe_status status = txe_run_held_pass(ctx);
    if (status == TXE_OK)
        status = txe_image_allocate(dst, shape);
    if (status == TXE_OK) {
        txe_texture *texture = dst->texture;
        txe_texture_bind(texture, 0, texture->linear);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, texture->columns, texture->rows, GL_RGBA,
                        GL_UNSIGNED_BYTE, bytes);
    }
    txe_leave(ctx);
    return status;
}

static txe_status read_entered(void *bytes, const txe_image *src, txe_rect region) {
    TXE_TRY(txe_run_held_pass(src->ctx));
    TXE_TRY(txe_check_readable(src));
    TXE_TRY(txe_texture_bind_as_target(src->texture));
    glReadPixels(region.x, region.y, region.width, region.height, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
    return txe_check_gl(src->ctx, "make or return an image");
}

txe_status txe_read_region(void *bytes, const txe_image *src, txe_rect region) {
    TXE_TRY(txe_enter(src->ctx));
    txe_status status = read_entered(bytes, src, region);
    txe_leave(src->ctx);
    return status;
}

txe_status txe_read_texels(void *bytes, size_t stride, const txe_image *src) {
    txe_context *ctx = src->ctx;
    txe_rect all = {0, 0, txe_columns(src->shape), src->shape.height};
    size_t used = row_bytes(src->shape), texel_stride = (size_t)all.width * 4;
    stride = stride ? stride : used;
    if (used == texel_stride && stride == texel_stride)
        return txe_read_region(bytes, src, all);
    TXE_TRY(txe_buffer_reserve(&ctx->staging, texel_stride * all.height, &ctx->error));
    TXE_TRY(txe_read_region(ctx->staging.data, src, all));
    txe_copy_rows(bytes, stride, ctx->staging.data, texel_stride, used, all.height);
    return TXE_OK;
}
