/* Moves images in and out of a shared buffer. */
#include "core/shared_buffer.h"

#include "core/gpu.h"
#include "core/render.h"
#include "core/transfer.h"
#include "shaders.h"

static txe_status mark_busy(txe_shared *shared) {
    txe_context *ctx = shared->ctx;
    shared->busy = true;
    TXE_TRY(txe_enter(ctx));
    txe_egl_drop_fence(&ctx->egl, shared->fence);
    txe_status status = txe_run_held_pass(ctx);
    shared->fence = txe_egl_fence(&ctx->egl);
    glFlush();
    txe_leave(ctx);
    return status;
}

txe_status txe_shared_wait(txe_shared *shared) {
    if (!shared)
        return TXE_ERR_ARGUMENT;
    if (!shared->busy)
        return TXE_OK;
    TXE_TRY(txe_enter(shared->ctx));
    bool done = txe_egl_await(&shared->ctx->egl, shared->fence);
    txe_leave(shared->ctx);
    if (!done)
        TXE_TRY(txe_finish(shared->ctx));
    shared->busy = false;
    return TXE_OK;
}

/* Finding wrong bytes is no failure: the buffer is copied from then on. */
static txe_status check_once(txe_shared *shared) {
    if (shared->checked || !shared->direct)
        return TXE_OK;
    txe_status status = txe_shared_check(shared);
    shared->checked = status == TXE_OK;
    if (shared->direct)
        return status;
    txe_explain(shared->ctx, "a dma-buf is copied, because %s", txe_message(shared->ctx));
    return TXE_OK;
}

static txe_pass copy_pass(txe_image *dst, const txe_image *src) {
    return (txe_pass){.shader = &txe_shader_copy, .dst = dst, .inputs = {{"src", src}}};
}

/* The result must not be the buffer itself: that goes back to its owner, and a Pi would copy it
 * for every draw that samples it. */
static txe_status read_directly(txe_image *dst, txe_shared *shared, bool grey) {
    txe_image result = txe_image_empty(shared->ctx);
    txe_status status = txe_unpack(&result, shared->planes, &shared->view, grey);
    txe_pass copy = copy_pass(&result, &result);
    if (status == TXE_OK && result.texture && result.texture->foreign)
        status = txe_draw(&copy);
    txe_status marked = mark_busy(shared);
    if (status == TXE_OK && marked == TXE_OK)
        txe_image_move(dst, &result);
    txe_image_reset(&result);
    return status == TXE_OK ? marked : status;
}

txe_status txe_shared_read(txe_image *dst, txe_shared *shared, bool grey) {
    if (!shared)
        return TXE_ERR_ARGUMENT;
    if (!dst || dst->ctx != shared->ctx)
        return txe_fail(shared->ctx, TXE_ERR_ARGUMENT,
                        "a dma-buf is read into an image of its own context");
    const txe_view *view = &shared->view;
    txe_shape shape = {txe_format_for(view->layout, grey), view->width, view->height};
    TXE_TRY(check_once(shared));
    if (shared->direct && txe_fits_texture(shared->ctx, shape))
        return read_directly(dst, shared, grey);
    TXE_TRY(txe_shared_begin(shared, false));
    txe_status status = grey ? txe_upload_grey(dst, view) : txe_upload(dst, view);
    txe_shared_end(shared);
    return status;
}

static txe_status draw_directly(txe_shared *shared, const txe_pass *passes) {
    TXE_TRY(txe_enter(shared->ctx));
    txe_status status = txe_run_held_pass(shared->ctx);
    for (int i = 0; i < shared->plane_count && status == TXE_OK; i++) {
        txe_pass pass = passes[i];
        pass.dst = &shared->planes[i];
        status = txe_check_readable(pass.inputs[0].image);
        if (status == TXE_OK)
            status = txe_render(&pass, &(txe_fused){});
    }
    txe_leave(shared->ctx);
    TXE_TRY(status);
    TXE_TRY(mark_busy(shared));
    return check_once(shared);
}

static txe_status draw_and_copy(txe_shared *shared, txe_pass pass) {
    txe_image bytes = txe_image_empty(shared->ctx);
    txe_plane plane = txe_view_plane(&shared->view, 0);
    pass.dst = &bytes;
    pass.shape = (txe_shape){TXE_FORMAT_GREY, plane.row_bytes, plane.rows};
    TXE_TRY(txe_shared_begin(shared, true));
    txe_status status = txe_draw(&pass);
    if (status == TXE_OK)
        status = txe_read_texels(plane.bytes, plane.stride, &bytes);
    txe_shared_end(shared);
    txe_image_reset(&bytes);
    return status;
}

txe_status txe_shared_draw(txe_shared *shared, const txe_pass *pass) {
    if (shared->direct && draw_directly(shared, pass) == TXE_OK && shared->direct)
        return TXE_OK;
    return draw_and_copy(shared, *pass);
}

static txe_status write_directly(txe_shared *shared, const txe_image *src) {
    txe_image planes[TXE_MAX_PLANES];
    txe_pass copies[TXE_MAX_PLANES];
    txe_planes_init(planes, shared->ctx);
    for (int i = 0; i < TXE_MAX_PLANES; i++)
        copies[i] = copy_pass(nullptr, &planes[i]);
    txe_status status = txe_pack(planes, src, &shared->view);
    if (status == TXE_OK)
        status = draw_directly(shared, copies);
    txe_planes_reset(planes);
    return status;
}

txe_status txe_shared_write(txe_shared *shared, const txe_image *src) {
    if (!shared)
        return TXE_ERR_ARGUMENT;
    const txe_view *view = &shared->view;
    TXE_TRY(txe_check_source(shared->ctx, "export", src, ~0U));
    if (src->shape.width != view->width || src->shape.height != view->height)
        return txe_fail(shared->ctx, TXE_ERR_ARGUMENT,
                        "export: the image is %dx%d, and the dma-buf %dx%d", src->shape.width,
                        src->shape.height, view->width, view->height);
    bool read_only = shared->mapped && !shared->maps[0].writable;
    if (shared->direct && !src->tiles && !read_only) {
        txe_status status = write_directly(shared, src);
        /* Some drivers sample a linear buffer, but cannot draw to one. */
        if (!shared->mapped || (status == TXE_OK && shared->direct))
            return status;
    }
    TXE_TRY(txe_shared_begin(shared, true));
    txe_status status = txe_download(view, src);
    txe_shared_end(shared);
    return status;
}
