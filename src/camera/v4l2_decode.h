/* Formats that the CPU must decode: MJPEG by the registered decoder, the rest by libv4lconvert. */
#ifndef TXE_V4L2_DECODE_H
#define TXE_V4L2_DECODE_H

#include "camera/source.h"
#include "platform/v4l2.h"

/* Start from {}. */
typedef struct {
    struct v4lconvert_data *converter;
    txe_buffer pixels;
} txe_v4l2_decoder;

/* *out is valid until the next call. A damaged frame gives TXE_ERR_DATA. */
txe_status txe_v4l2_decode(txe_view *out, txe_v4l2_decoder *decoder, const txe_source *source,
                           const txe_v4l2 *device, const txe_v4l2_format *format, uint8_t *bytes,
                           size_t size);

/* Call it before the device closes. The decoder may then be used again. */
void txe_v4l2_decoder_reset(txe_v4l2_decoder *decoder);

#endif
