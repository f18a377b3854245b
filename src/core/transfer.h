/* Moves a texture's bytes between the host and the GPU, unconverted. A row holds the image's
 * width: a byte for each grey pixel, two for a 16-bit one, otherwise four. A stride of 0 means
 * that the rows have no padding. */
#ifndef TXE_TRANSFER_H
#define TXE_TRANSFER_H

#include "core/image.h"

TXE_BEGIN_API

txe_status txe_write_texels(txe_image *dst, txe_shape shape, const void *bytes, size_t stride);

/* These wait for the GPU. The second takes a rectangle of texels, four bytes for each. */
txe_status txe_read_texels(void *bytes, size_t stride, const txe_image *src);
txe_status txe_read_region(void *bytes, const txe_image *src, txe_rect region);

TXE_END_API
#endif
