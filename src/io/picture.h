/* PNG, JPEG and PNM pictures on the host. Nothing here needs a GPU. */
#ifndef TXE_IO_PICTURE_H
#define TXE_IO_PICTURE_H

#include <stdio.h>

#include <texeleye/image.h>

#include "base/buffer.h"
#include "base/layout.h"

TXE_BEGIN_API

enum {
    TXE_MAX_PICTURE_FILE = 1 << 30, /* Bytes. */
    TXE_PICTURE_MAGIC = 2           /* The bytes that tell a picture's format. */
};

/* Without these, a picture is 8-bit grey or RGB, with no gamma applied. */
typedef enum {
    TXE_PICTURE_KEEP_ALPHA = 1 << 0,
    TXE_PICTURE_KEEP_16_BITS = 1 << 1,
    TXE_PICTURE_LUMA_WILL_DO = 1 << 2, /* A JPEG's chroma may be skipped. */
} txe_picture_flag;

/* Start from {}. Decoding into it again reuses its memory; free it even after a failure. */
typedef struct {
    int width, height;
    int channels;      /* 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA. */
    int sample_bytes;  /* 1, or 2 for uint16_t. */
    txe_buffer pixels; /* Top row first, with no padding. */
} txe_picture;

static inline size_t txe_picture_stride(const txe_picture *picture) {
    return (size_t)picture->width * picture->channels * picture->sample_bytes;
}

/* From 0 to 255, or to 65535. */
static inline int txe_picture_sample(const txe_picture *picture, int x, int y, int channel) {
    size_t index = ((size_t)y * picture->width + x) * picture->channels + channel;
    return picture->sample_bytes == 2 ? ((const uint16_t *)picture->pixels.data)[index]
                                      : ((const uint8_t *)picture->pixels.data)[index];
}

/* The format is told by the content. Messages from a file start with its path. */
txe_status txe_picture_load(txe_picture *picture, const char *path, unsigned flags,
                            txe_error *error);
txe_status txe_picture_decode(txe_picture *picture, const void *bytes, size_t size, unsigned flags,
                              txe_error *error);
void txe_picture_free(txe_picture *picture);

/* Whether a file that starts so is meant as a picture. */
bool txe_is_picture(const void *bytes, size_t size);

/* For a picture of 8-bit grey, RGB or RGBA, or of 16-bit grey. */
txe_view txe_picture_view(const txe_picture *picture);

/* A format that can be written. */
typedef struct {
    const char *extensions;
    txe_layout for_grey, for_colour;
    bool has_16_bits;
    /* The caller checks the file for failed writes. */
    txe_status (*write)(FILE *file, const txe_view *view, txe_error *error);
} txe_picture_format;

/* By the path's extension. Null if it names no such format. */
const txe_picture_format *txe_picture_format_of(const char *path);

/* The layout in which an image goes to the file at `path`. */
txe_status txe_picture_layout(txe_layout *layout, const char *path, txe_format format,
                              txe_error *error);

/* Writes a GREY, RGB or GREY16 view whole or not at all, in the format that the path names. */
txe_status txe_picture_save(const char *path, const txe_view *view, txe_error *error);

/* A grey PFM of `values`, which are given top row first. */
txe_status txe_pfm_save(const char *path, const float *values, int width, int height,
                        txe_error *error);

TXE_END_API
#endif
