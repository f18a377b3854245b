#include "core/convert.h"
#include "core/tiles.h"
#include "core/transfer.h"

txe_status txe_read_planes(const txe_view *dst, const txe_image planes[TXE_MAX_PLANES]) {
    for (int i = 0; i < txe_layout_describe(dst->layout)->plane_count; i++) {
        txe_plane plane = txe_view_plane(dst, i);
        TXE_TRY(txe_read_texels(plane.bytes, plane.stride, &planes[i]));
    }
    return TXE_OK;
}

static txe_status download_window(const txe_view *dst, const txe_image *src, txe_rect window) {
    txe_view view = txe_view_crop(dst, window.x, window.y, window.width, window.height);
    txe_image part = txe_image_empty(src->ctx), planes[TXE_MAX_PLANES];
    txe_planes_init(planes, src->ctx);
    txe_status status = txe_gather(&part, src, window);
    if (status == TXE_OK)
        status = txe_pack(planes, &part, &view);
    if (status == TXE_OK)
        status = txe_read_planes(&view, planes);
    txe_planes_reset(planes);
    txe_image_reset(&part);
    return status;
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
    if (!src->tiles && txe_planes_fit(ctx, dst))
        return download_window(dst, src, (txe_rect){0, 0, dst->width, dst->height});
    for (txe_rect block = {}; txe_next_block_within(&block, ctx, src->shape, 0);)
        TXE_TRY(download_window(dst, src, block));
    return TXE_OK;
}
