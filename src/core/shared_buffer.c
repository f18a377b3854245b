#include "core/shared_buffer.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/gpu.h"
#include "core/transfer.h"
#include "shaders.h"

/* The strictest that common GPUs ask of a linear buffer's rows. */
enum {
    ROW_ALIGNMENT = 256
};

static txe_status check_description(txe_shared *shared) {
    const txe_dmabuf *buffer = &shared->buffer;
    txe_view *view = &shared->view;
    *view = (txe_view){buffer->layout,
                       buffer->width,
                       buffer->height,
                       .stride = buffer->planes[0].stride,
                       .chroma_stride = buffer->planes[1].stride,
                       .range = buffer->range,
                       .matrix = buffer->matrix};
    txe_view with_pointers = *view;
    with_pointers.pixels = with_pointers.chroma[0] = with_pointers.chroma[1] = shared;
    TXE_TRY(txe_check_view(&with_pointers, txe_error_of(shared->ctx)));
    shared->plane_count = txe_layout_describe(view->layout)->plane_count;
    if (shared->plane_count == 3 && buffer->planes[2].stride != view->chroma_stride)
        return txe_fail(shared->ctx, TXE_ERR_ARGUMENT, "the chroma planes have different strides");
    return TXE_OK;
}

static txe_status map_planes(txe_shared *shared) {
    shared->mapped = true;
    for (int i = 0; i < shared->plane_count; i++) {
        txe_dmabuf_plane *where = &shared->buffer.planes[i];
        txe_dmabuf_map *map = &shared->maps[i];
        TXE_TRY(txe_dmabuf_open(map, where->fd, txe_error_of(shared->ctx)));
        where->fd = map->fd;
        txe_plane plane = txe_view_plane(&shared->view, i);
        double end =
            (double)where->offset + (double)plane.stride * (plane.rows - 1) + plane.row_bytes;
        if (end > (double)map->size)
            return txe_fail(shared->ctx, TXE_ERR_ARGUMENT,
                            "plane %d ends at byte %.0f of a dma-buf that has %zu", i, end,
                            map->size);
        *(i ? &shared->view.chroma[i - 1] : &shared->view.pixels) =
            map->bytes ? map->bytes + where->offset : nullptr;
        shared->mapped = shared->mapped && map->bytes;
    }
    return TXE_OK;
}

static void drop_textures(txe_shared *shared) {
    txe_context *ctx = shared->ctx;
    bool entered = txe_enter(ctx) == TXE_OK;
    for (int i = 0; i < shared->plane_count; i++) {
        if (entered && shared->planes[i].texture)
            glDeleteTextures(1, &shared->planes[i].texture->name);
        txe_image_reset(&shared->planes[i]);
        txe_egl_forget(&ctx->egl, shared->images[i]);
        shared->images[i] = EGL_NO_IMAGE_KHR;
    }
    if (entered)
        txe_leave(ctx);
    shared->direct = false;
}

static bool import_plane(txe_shared *shared, int index) {
    txe_context *ctx = shared->ctx;
    txe_plane plane = txe_view_plane(&shared->view, index);
    txe_dmabuf_plane where = shared->buffer.planes[index];
    txe_shape shape = {TXE_FORMAT_GREY, plane.row_bytes, plane.rows};
    int columns = txe_columns(shape);
    if (!txe_fits_texture(ctx, shape) || where.stride % 4 || where.offset % 4 ||
        where.offset + where.stride * plane.rows > shared->maps[index].size)
        return false;
    shared->images[index] = txe_egl_import(&ctx->egl, where, columns, plane.rows);
    if (!shared->images[index])
        return false;
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    ((PFNGLEGLIMAGETARGETTEXTURE2DOESPROC)eglGetProcAddress("glEGLImageTargetTexture2DOES"))(
        GL_TEXTURE_2D, shared->images[index]);
    txe_image *image = &shared->planes[index];
    if (txe_check_gl(ctx, "import a dma-buf") != TXE_OK ||
        txe_texture_adopt(&image->texture, ctx, name, columns, plane.rows) != TXE_OK) {
        glDeleteTextures(1, &name);
        return false;
    }
    image->shape = shape;
    return true;
}

static txe_status import(txe_shared *shared) {
    txe_context *ctx = shared->ctx;
    TXE_TRY(check_description(shared));
    TXE_TRY(map_planes(shared));
    TXE_TRY(txe_enter(ctx));
    shared->direct = txe_has(ctx, TXE_FEATURE_DMABUF);
    for (int i = 0; i < shared->plane_count && shared->direct; i++)
        if (!import_plane(shared, i))
            drop_textures(shared);
    txe_leave(ctx);
    if (!shared->direct && !shared->mapped)
        return txe_fail(ctx, TXE_ERR_UNSUPPORTED,
                        "neither the GPU nor the CPU can reach the dma-buf");
    return TXE_OK;
}

txe_status txe_shared_import(txe_shared **out, txe_context *ctx, const txe_dmabuf *buffer) {
    if (out)
        *out = nullptr;
    if (!ctx)
        return TXE_ERR_ARGUMENT;
    if (!out || !buffer)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "importing needs a dma-buf and a place for it");
    txe_shared *shared = malloc(sizeof *shared);
    if (!shared)
        return txe_fail_memory(ctx);
    *shared = (txe_shared){.ctx = ctx, .buffer = *buffer};
    txe_planes_init(shared->planes, ctx);
    txe_status status = import(shared);
    if (status == TXE_OK)
        *out = shared;
    else
        txe_shared_destroy(shared);
    return status;
}

txe_status txe_shared_create(txe_shared **out, txe_context *ctx, txe_layout layout, int width,
                             int height) {
    if (!out || !ctx)
        return TXE_ERR_ARGUMENT;
    *out = nullptr;
    TXE_TRY(txe_check_size(width, height, txe_error_of(ctx)));
    if (!txe_layout_name(layout))
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "there is no layout %d", layout);
    txe_view view = txe_view_of(nullptr, layout, width, height, 0);
    txe_dmabuf buffer = {layout, width, height, .range = TXE_RANGE_USUAL};
    size_t size = 0;
    for (int i = 0; i < txe_layout_describe(layout)->plane_count; i++) {
        txe_plane plane = txe_view_plane(&view, i);
        size_t stride = (size_t)txe_divide_up(plane.row_bytes, ROW_ALIGNMENT) * ROW_ALIGNMENT;
        buffer.planes[i] = (txe_dmabuf_plane){.offset = size, .stride = stride};
        size += stride * plane.rows;
    }
    int fd;
    TXE_TRY(txe_dmabuf_allocate(&fd, size, txe_error_of(ctx)));
    buffer.planes[0].fd = buffer.planes[1].fd = buffer.planes[2].fd = fd;
    txe_status status = txe_shared_import(out, ctx, &buffer);
    close(fd);
    return status;
}

void txe_shared_destroy(txe_shared *shared) {
    if (!shared)
        return;
    /* The failure that led here has the better message. */
    txe_error message = shared->ctx->error;
    (void)txe_shared_wait(shared);
    txe_egl_drop_fence(&shared->ctx->egl, shared->fence);
    drop_textures(shared);
    shared->ctx->error = message;
    for (int i = 0; i < TXE_MAX_PLANES; i++)
        txe_dmabuf_close(&shared->maps[i]);
    free(shared);
}

txe_dmabuf txe_shared_describe(const txe_shared *shared) {
    return shared ? shared->buffer : (txe_dmabuf){};
}

bool txe_shared_is_direct(const txe_shared *shared) {
    return shared && shared->direct;
}

txe_status txe_shared_begin(txe_shared *shared, bool writing) {
    for (int i = 0; i < shared->plane_count; i++)
        if (!shared->mapped || (writing && !shared->maps[i].writable))
            return txe_fail(shared->ctx, TXE_ERR_PERMISSION, "the dma-buf is not open for %s",
                            writing ? "writing" : "mapping");
    for (int i = 0; i < shared->plane_count; i++)
        txe_dmabuf_begin(&shared->maps[i]);
    return TXE_OK;
}

void txe_shared_end(txe_shared *shared) {
    for (int i = 0; i < shared->plane_count; i++)
        txe_dmabuf_end(&shared->maps[i]);
}

static txe_status compare_plane(bool *same, txe_shared *shared, int index) {
    txe_context *ctx = shared->ctx;
    txe_plane plane = txe_view_plane(&shared->view, index);
    txe_rect all = {0, 0, txe_columns(shared->planes[index].shape), plane.rows};
    size_t stride = (size_t)all.width * 4;
    TXE_TRY(txe_buffer_reserve(&ctx->staging, stride * plane.rows, &ctx->error));
    txe_image seen = txe_image_empty(ctx);
    txe_status status = txe_draw(&(txe_pass){
        .shader = &txe_shader_copy, .dst = &seen, .inputs = {{"src", &shared->planes[index]}}});
    if (status == TXE_OK)
        status = txe_read_region(ctx->staging.data, &seen, all);
    txe_image_reset(&seen);
    TXE_TRY(status);
    TXE_TRY(txe_shared_begin(shared, false));
    for (int y = 0; y < plane.rows && *same; y++)
        *same = memcmp((uint8_t *)ctx->staging.data + stride * y, plane.bytes + plane.stride * y,
                       plane.row_bytes) == 0;
    txe_shared_end(shared);
    return TXE_OK;
}

txe_status txe_shared_check(txe_shared *shared) {
    bool same = shared->direct;
    for (int i = 0; i < shared->plane_count && shared->mapped && same; i++)
        TXE_TRY(compare_plane(&same, shared, i));
    if (same)
        return TXE_OK;
    drop_textures(shared);
    return txe_fail(shared->ctx, TXE_ERR_UNSUPPORTED, "the GPU sees other bytes than the CPU");
}
