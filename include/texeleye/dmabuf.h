/* Buffers that are shared with other devices: libcamera, a video codec, a screen.
 *
 * The GPU works on the buffer itself where the driver allows it and a check on first use finds the
 * right bytes. Otherwise the same calls copy through a mapping, with the same results. */
#ifndef TEXELEYE_DMABUF_H
#define TEXELEYE_DMABUF_H

#include <texeleye/image.h>

TXE_BEGIN_API

typedef struct {
    int fd; /* Planes may share one. */
    size_t offset, stride;
} txe_dmabuf_plane;

/* Linear, not tiled or compressed. The planes are in txe_view's order, and the two of chroma have
 * the same stride. */
typedef struct {
    txe_layout layout;
    int width, height;
    txe_dmabuf_plane planes[3];
    txe_range range;
    txe_yuv_matrix matrix;
} txe_dmabuf;

typedef struct txe_shared txe_shared;

/* Import each buffer of a pool once. The descriptors stay the caller's, who may close them. On
 * failure *out is NULL. */
txe_status txe_shared_import(txe_shared **out, txe_context *ctx, const txe_dmabuf *buffer);

/* Allocates a buffer to export results in. It needs a /dev/dri/card node. */
txe_status txe_shared_create(txe_shared **out, txe_context *ctx, txe_layout layout, int width,
                             int height);

/* Waits until the GPU has done with the buffer. */
void txe_shared_destroy(txe_shared *shared);

/* The descriptors are valid as long as `shared`, which owns them. */
txe_dmabuf txe_shared_describe(const txe_shared *shared);

/* As txe_upload(), or with `grey` as txe_upload_grey(). `dst` does not depend on the buffer once
 * txe_shared_wait() has returned. */
txe_status txe_shared_read(txe_image *dst, txe_shared *shared, bool grey);

/* As txe_download(), but it does not wait. */
txe_status txe_shared_write(txe_shared *shared, const txe_image *src);

/* Waits for the last read or write, and for no later work. Call it before another device gets the
 * buffer. */
txe_status txe_shared_wait(txe_shared *shared);

/* Whether the GPU works on the buffer itself. The first read or write may turn this false. */
bool txe_shared_is_direct(const txe_shared *shared);

TXE_END_API
#endif
