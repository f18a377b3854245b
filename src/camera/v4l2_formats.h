/* V4L2's pixel formats: their names, which one to ask for, and how their bytes lie. */
#ifndef TXE_V4L2_FORMATS_H
#define TXE_V4L2_FORMATS_H

#include <texeleye/camera.h>

#include "platform/v4l2.h"

/* Writes the name that txe_camera_opts takes. */
void txe_v4l2_format_name(char name[16], uint32_t fourcc);

static inline bool txe_v4l2_is_jpeg(uint32_t fourcc) {
    return fourcc == V4L2_PIX_FMT_MJPEG || fourcc == V4L2_PIX_FMT_JPEG;
}

/* Sets the format that comes nearest to the size, then to the rate, then costs least. */
txe_status txe_v4l2_negotiate(txe_v4l2_format *format, double *fps, const txe_v4l2 *device,
                              const txe_camera_opts *opts, txe_error *error);

/* A frame that the GPU converts. The view has no pointers. */
typedef struct {
    txe_view view;
    int plane_count;
    struct {
        int block;
        size_t offset;
    } planes[TXE_MAX_PLANES];
    size_t block_bytes[TXE_MAX_PLANES];
} txe_v4l2_layout;

/* False if the format needs decoding first. */
bool txe_v4l2_layout_of(txe_v4l2_layout *out, const txe_v4l2_format *format);

#endif
