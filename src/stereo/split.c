#include <texeleye/geometry.h>
#include <texeleye/stereo.h>

#include "core/operation.h"
#include "core/tiles.h"

/* The frame may be past the texture limit, though its halves are not. */
static txe_status take_half(txe_image *half, const txe_image *frame, int x) {
    int width = frame->shape.width / 2, spare = x % 4;
    TXE_TRY(txe_gather(half, frame, (txe_rect){x - spare, 0, width + spare, frame->shape.height}));
    return spare ? txe_crop(half, half, &(txe_crop_opts){.x = spare}) : TXE_OK;
}

txe_status txe_stereo_split(txe_image *left, txe_image *right, const txe_image *frame) {
    if (!frame)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = frame->ctx;
    TXE_TRY(txe_check_source(ctx, "stereo", frame, TXE_TAKES_8_BIT));
    if (!left || !right || left == right || left->ctx != ctx || right->ctx != ctx)
        return txe_fail(ctx, TXE_ERR_ARGUMENT,
                        "stereo: each half needs an image of its own, of the frame's context");
    if (frame->shape.width % 2)
        return txe_fail(
            ctx, TXE_ERR_ARGUMENT,
            "stereo: a side-by-side frame has two equal halves, and this one is %d wide",
            frame->shape.width);

    txe_image whole = txe_image_empty(ctx);
    txe_image_share(&whole, frame);
    txe_status status = take_half(left, &whole, 0);
    if (status == TXE_OK)
        status = take_half(right, &whole, whole.shape.width / 2);
    txe_image_reset(&whole);
    return status;
}
