/* The inside of an image. It is a small value, so an operation keeps its temporaries on the stack:
 *
 *     txe_image rows = txe_image_empty(ctx);
 *     ...
 *     txe_image_reset(&rows);
 */
#ifndef TXE_CORE_IMAGE_H
#define TXE_CORE_IMAGE_H

#include <texeleye/image.h>

#include "core/context.h"
#include "core/texture.h"

/* Four bytes in each texel that mean what an operation wants. Users never see one. */
#define TXE_FORMAT_TEXELS ((txe_format)(TXE_FORMAT_INT24 + 1))

typedef struct {
    txe_format format;
    int width, height; /* Pixels. */
} txe_shape;

typedef struct {
    int x, y, width, height;
} txe_rect;

struct txe_image {
    txe_context *ctx;
    txe_shape shape;
    /* May be shared with other images. In a row's last texel, lanes past the width hold
     * anything. */
    txe_texture *texture;
    /* In place of the texture when the image is past the GPU's limit: see tiles.h. */
    struct txe_tiles *tiles;
};

static inline txe_rect txe_intersect(txe_rect a, txe_rect b) {
    int x = txe_max(a.x, b.x), y = txe_max(a.y, b.y);
    return (txe_rect){x, y, txe_min(a.x + a.width, b.x + b.width) - x,
                      txe_min(a.y + a.height, b.y + b.height) - y};
}

static inline txe_image txe_image_empty(txe_context *ctx) {
    return (txe_image){.ctx = ctx};
}

/* Pixels in a texel. */
static inline int txe_lanes(txe_format format) {
    return format == TXE_FORMAT_GREY ? 4 : format == TXE_FORMAT_GREY16 ? 2 : 1;
}

/* Texels in a row. */
static inline int txe_columns(txe_shape shape) {
    return txe_divide_up(shape.width, txe_lanes(shape.format));
}

static inline bool txe_same_shape(txe_shape a, txe_shape b) {
    return a.format == b.format && a.width == b.width && a.height == b.height;
}

TXE_BEGIN_API

/* Makes the image empty and gives its texture back. */
void txe_image_reset(txe_image *image);

/* Makes `dst` show the same pixels at no cost. Writing to either leaves the other alone. */
void txe_image_share(txe_image *dst, const txe_image *src);

/* Hands `src`'s pixels to `dst`, and empties `src`. */
void txe_image_move(txe_image *dst, txe_image *src);

/* Gives the image a texture that no other image uses, with undefined contents. */
txe_status txe_image_allocate(txe_image *image, txe_shape shape);

bool txe_fits_texture(const txe_context *ctx, txe_shape shape);
txe_status txe_check_fits_texture(txe_context *ctx, txe_shape shape);

/* For a public function's source: it is of this context, and of one of the `formats`
 * (TXE_FORMAT_BITs). `who` starts the message. */
txe_status txe_check_source(txe_context *ctx, const char *who, const txe_image *src,
                            unsigned formats);

TXE_END_API
#endif
