#include <stdlib.h>

#include "base/buffer.h"
#include "core/convert.h"
#include "core/transfer.h"

struct txe_readback {
    txe_context *ctx;
    txe_image planes[TXE_MAX_PLANES];
    txe_view view;
    txe_buffer pixels;
};

static txe_status read_planes(const txe_view *dst, const txe_image *planes) {
    for (int i = 0; i < txe_layout_describe(dst->layout)->plane_count; i++) {
        txe_plane plane = txe_view_plane(dst, i);
        TXE_TRY(txe_read_texels(plane.bytes, plane.stride, &planes[i]));
    }
    return TXE_OK;
}

txe_status txe_download(const txe_view *dst, const txe_image *src) {
    if (!src)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = src->ctx;
    TXE_TRY(txe_check_source(ctx, "download", src, ~0U));
    TXE_TRY(txe_check_view(dst, txe_error_of(ctx)));
    if (dst->width != src->shape.width || dst->height != src->shape.height)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "download: the image is %dx%d, and the view %dx%d",
                        src->shape.width, src->shape.height, dst->width, dst->height);
    txe_image planes[TXE_MAX_PLANES];
    txe_planes_init(planes, ctx);
    txe_status status = txe_pack(planes, src, dst);
    if (status == TXE_OK)
        status = read_planes(dst, planes);
    txe_planes_reset(planes);
    return status;
}

txe_status txe_readback_create(txe_readback **out, txe_context *ctx) {
    if (!out || !ctx)
        return TXE_ERR_ARGUMENT;
    *out = calloc(1, sizeof **out);
    if (!*out)
        return txe_fail_memory(ctx);
    (*out)->ctx = ctx;
    txe_planes_init((*out)->planes, ctx);
    return TXE_OK;
}

void txe_readback_destroy(txe_readback *readback) {
    if (!readback)
        return;
    txe_planes_reset(readback->planes);
    txe_buffer_free(&readback->pixels);
    free(readback);
}

txe_status txe_readback_begin(txe_readback *readback, const txe_image *src, const txe_view *like) {
    TXE_TRY(txe_check_source(readback->ctx, "readback", src, ~0U));
    txe_view view = txe_view_of(NULL, like->layout, src->shape.width, src->shape.height, 0);
    TXE_TRY(txe_buffer_reserve(&readback->pixels, txe_view_bytes(&view), txe_error_of(src->ctx)));
    readback->view = txe_view_of(readback->pixels.data, view.layout, view.width, view.height, 0);
    readback->view.range = like->range;
    readback->view.matrix = like->matrix;
    TXE_TRY(txe_pack(readback->planes, src, &readback->view));
    return txe_flush(src->ctx);
}

txe_status txe_readback_end(txe_view *out, txe_readback *readback) {
    *out = readback->view;
    txe_status status = read_planes(out, readback->planes);
    txe_planes_reset(readback->planes);
    return status;
}
