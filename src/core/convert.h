/* Converts between images and the planes of a host layout, on the GPU. A plane is held as a grey
 * image with one pixel for each byte of its rows. */
#ifndef TXE_CONVERT_H
#define TXE_CONVERT_H

#include "base/layout.h"
#include "core/image.h"

/* The format that an upload of this layout gives. */
txe_format txe_format_for(txe_layout layout, bool grey);

/* How many of the layout's planes txe_unpack() reads. */
int txe_planes_needed(txe_layout layout, bool grey);

/* `view` gives the layout, size, range and matrix; its pointers are not used. `dst` may come to
 * share a plane's texture. */
txe_status txe_unpack(txe_image *dst, txe_image planes[TXE_MAX_PLANES], const txe_view *view,
                      bool grey);

txe_status txe_pack(txe_image planes[TXE_MAX_PLANES], const txe_image *src, const txe_view *view);

/* Whether each of the view's planes fits a texture. */
bool txe_planes_fit(const txe_context *ctx, const txe_view *view);

/* Waits for packed planes, and copies them into the view. */
txe_status txe_read_planes(const txe_view *dst, const txe_image planes[TXE_MAX_PLANES]);

/* From grey, with the level in R, G and B. A colour image passes through. */
txe_status txe_to_colour(txe_image *dst, const txe_image *src);

/* From colour, with OpenCV's weights. */
txe_status txe_luma(txe_image *dst, const txe_image *src);

static inline void txe_planes_init(txe_image planes[TXE_MAX_PLANES], txe_context *ctx) {
    for (int i = 0; i < TXE_MAX_PLANES; i++)
        planes[i] = txe_image_empty(ctx);
}

static inline void txe_planes_reset(txe_image planes[TXE_MAX_PLANES]) {
    for (int i = 0; i < TXE_MAX_PLANES; i++)
        txe_image_reset(&planes[i]);
}

#endif
