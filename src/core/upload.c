#include "core/convert.h"
#include "core/tiles.h"
#include "core/transfer.h"

typedef struct {
    const txe_view *src;
    bool grey;
} upload_job;

static txe_status upload_planes(txe_image *dst, txe_image *planes, const txe_view *src, bool grey) {
    for (int i = 0; i < txe_planes_needed(src->layout, grey); i++) {
        txe_plane plane = txe_view_plane(src, i);
        txe_shape shape = {TXE_FORMAT_GREY, plane.row_bytes, plane.rows};
        TXE_TRY(txe_write_texels(&planes[i], shape, plane.bytes, plane.stride));
    }
    return txe_unpack(dst, planes, src, grey);
}

static txe_status upload_window(txe_image *dst, txe_rect window, const void *user) {
    const upload_job *job = user;
    txe_view part = txe_view_crop(job->src, window.x, window.y, window.width, window.height);
    txe_image planes[TXE_MAX_PLANES];
    txe_planes_init(planes, dst->ctx);
    txe_status status = upload_planes(dst, planes, &part, job->grey);
    txe_planes_reset(planes);
    return status;
}

static txe_status upload(txe_image *dst, const txe_view *src, bool grey) {
    if (!dst)
        return TXE_ERR_ARGUMENT;
    TXE_TRY(txe_check_view(src, txe_error_of(dst->ctx)));
    upload_job job = {src, grey};
    txe_shape shape = {txe_format_for(src->layout, grey), src->width, src->height};
    if (txe_fits_texture(dst->ctx, shape) && txe_planes_fit(dst->ctx, src))
        return upload_window(dst, (txe_rect){0, 0, src->width, src->height}, &job);
    return txe_work_in_blocks(dst, shape, 0, upload_window, &job);
}

txe_status txe_upload(txe_image *dst, const txe_view *src) {
    return upload(dst, src, false);
}

txe_status txe_upload_grey(txe_image *dst, const txe_view *src) {
    return upload(dst, src, true);
}
