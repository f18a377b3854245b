#include "core/image.h"

#include <stdlib.h>

#include <texeleye/catalog.h>

#include "base/layout.h"
#include "base/text.h"
#include "core/gpu.h"
#include "core/tiles.h"

txe_image *txe_image_create(txe_context *ctx) {
    txe_image *image = ctx ? malloc(sizeof *image) : nullptr;
    if (image)
        *image = txe_image_empty(ctx);
    else if (ctx)
        (void)txe_fail_memory(ctx);
    return image;
}

void txe_image_destroy(txe_image *image) {
    if (image)
        txe_image_reset(image);
    free(image);
}

int txe_image_width(const txe_image *image) {
    return image ? image->shape.width : 0;
}

int txe_image_height(const txe_image *image) {
    return image ? image->shape.height : 0;
}

txe_format txe_image_format(const txe_image *image) {
    return image ? image->shape.format : TXE_FORMAT_NONE;
}

txe_context *txe_image_context(const txe_image *image) {
    return image ? image->ctx : nullptr;
}

const char *txe_format_name(txe_format format) {
    static const char *const names[] = {"empty", "grey", "colour", "16-bit grey", "24-bit"};
    return (unsigned)format < TXE_COUNT(names) ? names[format] : "working";
}

void txe_image_reset(txe_image *image) {
    txe_texture_release(image->texture);
    if (image->tiles && --image->tiles->references == 0) {
        for (int i = 0; i < image->tiles->count; i++)
            txe_image_reset(&image->tiles->tiles[i]);
        free(image->tiles);
    }
    *image = txe_image_empty(image->ctx);
}

void txe_image_share(txe_image *dst, const txe_image *src) {
    txe_image shared = *src;
    txe_texture_retain(shared.texture);
    if (shared.tiles)
        shared.tiles->references++;
    txe_image_move(dst, &shared);
}

void txe_image_move(txe_image *dst, txe_image *src) {
    txe_image_reset(dst);
    *dst = *src;
    *src = txe_image_empty(src->ctx);
}

bool txe_fits_texture(const txe_context *ctx, txe_shape shape) {
    return txe_columns(shape) <= ctx->max_texture_size && shape.height <= ctx->max_texture_size;
}

txe_status txe_check_fits_texture(txe_context *ctx, txe_shape shape) {
    if (ctx->broken)
        return ctx->broken;
    /* The planes and temporaries of the largest image are larger still, so only 0 is refused. */
    if (shape.width < 1 || shape.height < 1)
        return txe_check_size(shape.width, shape.height, &ctx->error);
    if (txe_fits_texture(ctx, shape))
        return TXE_OK;
    int limit = ctx->max_texture_size;
    return txe_fail(ctx, TXE_ERR_LIMIT,
                    "a %s image of %dx%d is past this GPU's texture limit of %d, which holds %dx%d "
                    "such pixels; use a smaller image",
                    txe_format_name(shape.format), shape.width, shape.height, limit,
                    limit * txe_lanes(shape.format), limit);
}

txe_status txe_image_allocate(txe_image *image, txe_shape shape) {
    TXE_TRY(txe_check_fits_texture(image->ctx, shape));
    txe_texture *old = image->texture;
    if (old && old->references == 1 && !old->foreign && old->columns == txe_columns(shape) &&
        old->rows == shape.height) {
        old->spoiled = false;
        image->shape = shape;
        return TXE_OK;
    }
    txe_image fresh = {.ctx = image->ctx, .shape = shape};
    TXE_TRY(txe_texture_acquire(&fresh.texture, image->ctx, txe_columns(shape), shape.height));
    txe_image_move(image, &fresh);
    return TXE_OK;
}

txe_status txe_check_source(txe_context *ctx, const char *who, const txe_image *src,
                            unsigned formats) {
    if (!src)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "%s: the image is NULL", who);
    if (src->ctx != ctx)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "%s: the image belongs to another context", who);
    if (ctx->broken)
        return ctx->broken;
    txe_format format = src->shape.format;
    if (format == TXE_FORMAT_NONE)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "%s: the image is empty; upload to it first", who);
    if (formats & TXE_FORMAT_BIT(format))
        return TXE_OK;
    char wanted[64] = "";
    for (txe_format each = TXE_FORMAT_GREY; each <= TXE_FORMAT_INT24; each++)
        if (formats & TXE_FORMAT_BIT(each))
            txe_append(wanted, sizeof wanted, "%s%s", *wanted ? " or " : "", txe_format_name(each));
    bool gray_helps = format == TXE_FORMAT_COLOUR && (formats & TXE_FORMAT_BIT(TXE_FORMAT_GREY));
    return txe_fail(ctx, TXE_ERR_ARGUMENT, "%s takes a %s image, and this one is %s%s", who, wanted,
                    txe_format_name(format), gray_helps ? "; put gray before it" : "");
}
