/* The formats behind picture.h. */
#ifndef TXE_CODECS_H
#define TXE_CODECS_H

#include "io/picture.h"

typedef struct {
    const uint8_t *bytes;
    size_t size;
    unsigned flags; /* txe_picture_flag bits. */
    txe_error *error;
} txe_encoded;

typedef txe_status txe_decode_function(txe_picture *picture, txe_encoded in);
txe_decode_function txe_png_decode, txe_jpeg_decode, txe_pnm_decode;

txe_status txe_png_write(FILE *file, const txe_view *view, txe_error *error);
txe_status txe_jpeg_write(FILE *file, const txe_view *view, txe_error *error);
txe_status txe_pnm_write(FILE *file, const txe_view *view, txe_error *error);

/* Takes a header's word for the size, unless it is past the limits, or needs more than the file
 * could hold at the format's best compression of `pixels_per_byte`. */
txe_status txe_picture_set_size(txe_picture *picture, int64_t width, int64_t height,
                                double pixels_per_byte, txe_encoded in);

/* Makes room for the pixels that the picture's fields describe. */
txe_status txe_picture_allocate(txe_picture *picture, txe_error *error);

/* Turns the picture as the Orientation tag in this EXIF block says. */
txe_status txe_picture_turn_upright(txe_picture *picture, const uint8_t *exif, size_t size,
                                    txe_error *error);

#endif
