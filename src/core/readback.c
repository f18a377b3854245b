/* A download in two steps. With pixel buffers the GPU copies while the CPU goes on. In plain
 * ES 2.0 the planes wait in their textures, which a tile-based GPU can give back while it draws
 * the next frame. */
#include <stdlib.h>

#include "core/convert.h"
#include "core/gpu.h"
#include "core/transfer.h"

/* ES 3.0's names, which ES 2.0's headers lack. */
enum {
    PIXEL_PACK_BUFFER = 0x88EB,
    STREAM_READ = 0x88E1
};

typedef enum {
    NOTHING,
    IN_TEXTURES,
    IN_PIXEL_BUFFER,
    ON_HOST,
} whereabouts;

struct txe_readback {
    txe_context *ctx;
    whereabouts result;
    txe_view view;
    txe_image planes[TXE_MAX_PLANES];
    txe_buffer host;

    GLuint pixel_buffer;
    size_t pixel_buffer_size, offsets[TXE_MAX_PLANES + 1];
    bool mapped;
    PFNGLMAPBUFFERRANGEEXTPROC map;
    PFNGLUNMAPBUFFEROESPROC unmap;
};

txe_status txe_readback_create(txe_readback **out, txe_context *ctx) {
    if (!out || !ctx)
        return TXE_ERR_ARGUMENT;
    txe_readback *readback = *out = calloc(1, sizeof *readback);
    if (!readback)
        return txe_fail_memory(ctx);
    readback->ctx = ctx;
    txe_planes_init(readback->planes, ctx);
    if (txe_has(ctx, TXE_FEATURE_PIXEL_BUFFERS)) {
        readback->map = (PFNGLMAPBUFFERRANGEEXTPROC)eglGetProcAddress("glMapBufferRange");
        readback->unmap = (PFNGLUNMAPBUFFEROESPROC)eglGetProcAddress("glUnmapBuffer");
    }
    return TXE_OK;
}

void txe_readback_destroy(txe_readback *readback) {
    if (!readback)
        return;
    if (readback->pixel_buffer && txe_enter(readback->ctx) == TXE_OK) {
        glDeleteBuffers(1, &readback->pixel_buffer);
        txe_leave(readback->ctx);
    }
    txe_planes_reset(readback->planes);
    txe_buffer_free(&readback->host);
    free(readback);
}

static txe_status fill_pixel_buffer(txe_readback *readback) {
    int count = txe_layout_describe(readback->view.layout)->plane_count;
    size_t *offsets = readback->offsets;
    for (int i = 0; i < TXE_MAX_PLANES; i++)
        offsets[i + 1] =
            offsets[i] + (i < count ? txe_texture_bytes(readback->planes[i].texture) : 0);
    if (readback->mapped)
        readback->unmap(PIXEL_PACK_BUFFER);
    readback->mapped = false;
    if (readback->pixel_buffer_size < offsets[count]) {
        readback->pixel_buffer_size = 0;
        glBufferData(PIXEL_PACK_BUFFER, (GLsizeiptr)offsets[count], nullptr, STREAM_READ);
        TXE_TRY(txe_check_gl(readback->ctx, "make a pixel buffer"));
        readback->pixel_buffer_size = offsets[count];
    }
    for (int i = 0; i < count; i++) {
        const txe_texture *texture = readback->planes[i].texture;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer.
        TXE_TRY(txe_read_region((void *)offsets[i], &readback->planes[i],
                                (txe_rect){0, 0, texture->columns, texture->rows}));
    }
    return TXE_OK;
}

static txe_status map_pixel_buffer(txe_readback *readback) {
    uint8_t *bytes = readback->map(
        PIXEL_PACK_BUFFER, 0, (GLsizeiptr)readback->offsets[TXE_MAX_PLANES], GL_MAP_READ_BIT_EXT);
    readback->mapped = bytes;
    TXE_TRY(txe_check_gl(readback->ctx, "return an image"));
    if (!bytes)
        return txe_fail(readback->ctx, TXE_ERR_GPU, "the GPU failed to return an image");
    txe_view *view = &readback->view;
    view->pixels = bytes;
    view->chroma[0] = bytes + readback->offsets[1];
    view->chroma[1] = bytes + readback->offsets[2];
    view->stride = (view->stride + 3) / 4 * 4;
    view->chroma_stride = (view->chroma_stride + 3) / 4 * 4;
    return TXE_OK;
}

static txe_status with_pixel_buffer(txe_readback *readback, txe_status (*work)(txe_readback *)) {
    /* The held pass may read a texel back, which must not land in the buffer. */
    TXE_TRY(txe_run_held_pass(readback->ctx));
    TXE_TRY(txe_enter(readback->ctx));
    if (!readback->pixel_buffer)
        glGenBuffers(1, &readback->pixel_buffer);
    glBindBuffer(PIXEL_PACK_BUFFER, readback->pixel_buffer);
    txe_status status = work(readback);
    glBindBuffer(PIXEL_PACK_BUFFER, 0);
    txe_leave(readback->ctx);
    return status;
}

static txe_status point_at_host(txe_readback *readback) {
    txe_view *view = &readback->view;
    TXE_TRY(txe_buffer_reserve(&readback->host, txe_view_bytes(view), &readback->ctx->error));
    txe_view planes = txe_view_of(readback->host.data, view->layout, view->width, view->height, 0);
    planes.range = view->range;
    planes.matrix = view->matrix;
    *view = planes;
    return TXE_OK;
}

static txe_status start_copying(txe_readback *readback, const txe_image *src) {
    TXE_TRY(txe_pack(readback->planes, src, &readback->view));
    if (readback->map)
        TXE_TRY(with_pixel_buffer(readback, fill_pixel_buffer));
    TXE_TRY(txe_flush(readback->ctx));
    readback->result = readback->map ? IN_PIXEL_BUFFER : IN_TEXTURES;
    return TXE_OK;
}

txe_status txe_readback_begin(txe_readback *readback, const txe_image *src, const txe_view *like) {
    if (!readback)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = readback->ctx;
    readback->result = NOTHING;
    TXE_TRY(txe_check_source(ctx, "readback", src, ~0U));
    if (!like || !txe_layout_name(like->layout))
        return txe_fail(ctx, TXE_ERR_ARGUMENT,
                        "readback: the view is NULL, or has no known layout");
    txe_view *view = &readback->view;
    *view = txe_view_of(nullptr, like->layout, src->shape.width, src->shape.height, 0);
    view->range = like->range;
    view->matrix = like->matrix;

    if (src->tiles || !txe_planes_fit(ctx, view)) {
        TXE_TRY(point_at_host(readback));
        TXE_TRY(txe_download(view, src));
        readback->result = ON_HOST;
        return TXE_OK;
    }
    txe_status status = start_copying(readback, src);
    if (readback->result != IN_TEXTURES)
        txe_planes_reset(readback->planes);
    return status;
}

txe_status txe_readback_end(txe_view *out, txe_readback *readback) {
    if (!out || !readback)
        return TXE_ERR_ARGUMENT;
    whereabouts result = readback->result;
    readback->result = NOTHING;
    if (result == NOTHING)
        return txe_fail(readback->ctx, TXE_ERR_ARGUMENT, "readback: nothing has been begun");
    if (result == IN_PIXEL_BUFFER)
        TXE_TRY(with_pixel_buffer(readback, map_pixel_buffer));
    if (result == IN_TEXTURES) {
        txe_status status = point_at_host(readback);
        if (status == TXE_OK)
            status = txe_read_planes(&readback->view, readback->planes);
        txe_planes_reset(readback->planes);
        TXE_TRY(status);
    }
    *out = readback->view;
    return TXE_OK;
}
