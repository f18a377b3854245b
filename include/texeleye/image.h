/* Images that live on the GPU, and the ways in and out of them. Row 0 is the top. */
#ifndef TEXELEYE_IMAGE_H
#define TEXELEYE_IMAGE_H

#include <texeleye/context.h>
#include <texeleye/view.h>

TXE_BEGIN_API

typedef struct txe_image txe_image;

typedef enum {
    TXE_FORMAT_NONE, /* Nothing has been written to the image yet. */
    TXE_FORMAT_GREY,
    TXE_FORMAT_COLOUR, /* R, G, B and an alpha that built-in operations set to 255. */
    TXE_FORMAT_GREY16,
    TXE_FORMAT_INT24, /* Signed. */
} txe_format;

/* What a filter sees beyond the edge, shown for a row abcd. */
typedef enum {
    TXE_BORDER_REFLECT101, /* cb|abcd|cb */
    TXE_BORDER_REFLECT,    /* ba|abcd|dc */
    TXE_BORDER_REPLICATE,  /* aa|abcd|dd */
    TXE_BORDER_CONSTANT,   /* 00|abcd|00 */
} txe_border;

/* An empty image: whatever writes to it sets its size and format. NULL if memory ran out,
 * which any call that is given the NULL then reports. */
txe_image *txe_image_create(txe_context *ctx);
void txe_image_destroy(txe_image *image);

int txe_image_width(const txe_image *image);
int txe_image_height(const txe_image *image);
txe_format txe_image_format(const txe_image *image);
txe_context *txe_image_context(const txe_image *image);

/* "grey", "colour" and so on. */
const char *txe_format_name(txe_format format);

/* Sends the bytes as they are and converts them on the GPU. The buffer is free on return. */
txe_status txe_upload(txe_image *dst, const txe_view *src);

/* The same, but the image is grey. Of YUV only the luma is read. */
txe_status txe_upload_grey(txe_image *dst, const txe_view *src);

/* Waits for the image and fills the view, which must have its size. Grey and colour images go
 * to any 8-bit layout but YUYV, UYVY, NV12 and NV21; the others to their own layouts. */
txe_status txe_download(const txe_view *dst, const txe_image *src);

/* A download in two steps, so that the next frame can be queued while this one travels. */
typedef struct txe_readback txe_readback;

txe_status txe_readback_create(txe_readback **out, txe_context *ctx);
void txe_readback_destroy(txe_readback *readback);

/* Starts to bring `src` back with the layout, range and matrix of `like`, and does not wait.
 * `src` may be overwritten at once. */
txe_status txe_readback_begin(txe_readback *readback, const txe_image *src, const txe_view *like);

/* Waits, and points *out at the pixels. They are valid until the readback's next call. */
txe_status txe_readback_end(txe_view *out, txe_readback *readback);

TXE_END_API
#endif
