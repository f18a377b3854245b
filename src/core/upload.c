#include "core/convert.h"
#include "core/transfer.h"

static txe_status upload_planes(txe_image *dst, txe_image *planes, const txe_view *src, bool grey) {
    for (int i = 0; i < txe_planes_needed(src->layout, grey); i++) {
        txe_plane plane = txe_view_plane(src, i);
        txe_shape shape = {TXE_FORMAT_GREY, plane.row_bytes, plane.rows};
        TXE_TRY(txe_write_texels(&planes[i], shape, plane.bytes, plane.stride));
    }
    return txe_unpack(dst, planes, src, grey);
}

static txe_status upload(txe_image *dst, const txe_view *src, bool grey) {
    if (!dst)
        return TXE_ERR_ARGUMENT;
    TXE_TRY(txe_check_view(src, txe_error_of(dst->ctx)));
    txe_image planes[TXE_MAX_PLANES];
    txe_planes_init(planes, dst->ctx);
    txe_status status = upload_planes(dst, planes, src, grey);
    txe_planes_reset(planes);
    return status;
}

txe_status txe_upload(txe_image *dst, const txe_view *src) {
    return upload(dst, src, false);
}

txe_status txe_upload_grey(txe_image *dst, const txe_view *src) {
    return upload(dst, src, true);
}
