#include <texeleye/geometry.h>
#include <texeleye/stereo.h>

#include "core/operation.h"

txe_status txe_stereo_split(txe_image *left, txe_image *right, const txe_image *frame) {
    if (!frame)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = frame->ctx;
    TXE_TRY(txe_check_source(ctx, "stereo", frame, TXE_TAKES_8_BIT));
    if (left == right)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "stereo: each half needs an image of its own");
    if (frame->shape.width % 2)
        return txe_fail(ctx, TXE_ERR_ARGUMENT,
                        "stereo: a side-by-side frame has two equal halves, and this one is %d wide",
                        frame->shape.width);

    int width = frame->shape.width / 2;
    txe_image whole = txe_image_empty(ctx);
    txe_image_share(&whole, frame);
    txe_status status = txe_crop(left, &whole, &(txe_crop_opts){.width = width});
    if (status == TXE_OK)
        status = txe_crop(right, &whole, &(txe_crop_opts){.x = width});
    txe_image_reset(&whole);
    return status;
}
