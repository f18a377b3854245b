#include <texeleye/io.h>

#include "core/image.h"
#include "io/picture.h"

txe_status txe_image_load(txe_image *dst, const char *path) {
    if (!dst)
        return TXE_ERR_ARGUMENT;
    txe_picture picture = {};
    txe_status status = txe_picture_load(&picture, path, 0, txe_error_of(dst->ctx));
    txe_view view = txe_picture_view(&picture);
    if (status == TXE_OK)
        status = txe_upload(dst, &view);
    txe_picture_free(&picture);
    return status;
}

txe_status txe_image_save(const char *path, const txe_image *src) {
    if (!src)
        return TXE_ERR_ARGUMENT;
    txe_error *error = txe_error_of(src->ctx);
    TXE_TRY(txe_check_source(src->ctx, "save", src, ~0U));
    txe_view view = {};
    TXE_TRY(txe_picture_layout(&view.layout, path, src->shape.format, error));
    view = txe_view_of(nullptr, view.layout, src->shape.width, src->shape.height, 0);
    txe_buffer pixels = {};
    TXE_TRY(txe_buffer_reserve(&pixels, txe_view_bytes(&view), error));
    view.pixels = pixels.data;
    txe_status status = txe_download(&view, src);
    if (status == TXE_OK)
        status = txe_picture_save(path, &view, error);
    txe_buffer_free(&pixels);
    return status;
}
