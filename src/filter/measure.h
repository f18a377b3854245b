/* What the operations that measure a whole image share. */
#ifndef TXE_MEASURE_H
#define TXE_MEASURE_H

#include "core/image.h"

static inline int txe_channel_count(const txe_image *image) {
    return image->shape.format == TXE_FORMAT_COLOUR ? 3 : 1;
}

static inline int txe_uint16_at(const uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8;
}

/* The boundary of a public function that measures `src` into `out`. */
txe_status txe_check_measurable(const char *who, const void *out, const txe_image *src,
                                unsigned formats);

/* Waits for all of an image's texels, in rows of whole texels. The context keeps the memory, and
 * reuses it at the next call. */
txe_status txe_borrow_texels(const uint8_t **out, const txe_image *image);

#endif
