/* Lets the GPU read a camera's buffers where they lie. */
#ifndef TXE_V4L2_SHARING_H
#define TXE_V4L2_SHARING_H

#include <texeleye/dmabuf.h>

#include "camera/v4l2_formats.h"
#include "platform/v4l2_stream.h"

typedef struct {
    txe_shared *buffers[VIDEO_MAX_FRAME]; /* All null unless sharing works. */
} txe_v4l2_sharing;

/* Starts the stream on buffers that the camera exports, or else on ours. If neither gives the GPU
 * the right bytes, it returns false and leaves the stream stopped. */
bool txe_v4l2_start_shared(txe_v4l2_sharing *sharing, txe_context *ctx, txe_v4l2_stream *stream,
                           const txe_v4l2_layout *layout);

/* Waits until the GPU has done with the buffers. */
void txe_v4l2_unshare(txe_v4l2_sharing *sharing);

#endif
