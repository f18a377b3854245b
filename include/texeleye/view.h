/* Pixels in the caller's memory. A view borrows them, so any buffer goes in without a copy. */
#ifndef TEXELEYE_VIEW_H
#define TEXELEYE_VIEW_H

#include <stdbool.h>
#include <stddef.h>

#include <texeleye/status.h>

TXE_BEGIN_API

/* The largest image: this many pixels a side, and in all. */
#define TXE_MAX_SIDE 65536
#define TXE_MAX_PIXELS (1 << 27)

/* Colour layouts name their bytes in memory order. X is ignored, and written as 255. */
typedef enum {
    TXE_LAYOUT_GREY,
    TXE_LAYOUT_RGB,
    TXE_LAYOUT_BGR,
    TXE_LAYOUT_RGBA,
    TXE_LAYOUT_BGRA,
    TXE_LAYOUT_BGRX,
    TXE_LAYOUT_XRGB,
    TXE_LAYOUT_YUYV,
    TXE_LAYOUT_UYVY,
    TXE_LAYOUT_NV12,
    TXE_LAYOUT_NV21,
    TXE_LAYOUT_YUV420,
    TXE_LAYOUT_YUV422,
    TXE_LAYOUT_YUV444,
    TXE_LAYOUT_GREY16, /* Little-endian uint16_t. */
    TXE_LAYOUT_INT32,  /* Little-endian int32_t, from -2^23 to 2^23 - 1. */
    TXE_LAYOUT_COUNT,
} txe_layout;

typedef enum {
    TXE_RANGE_USUAL,   /* Limited for YUV, full for grey. RGB is always full. */
    TXE_RANGE_LIMITED, /* Black is 16 and white 235. */
    TXE_RANGE_FULL,
} txe_range;

typedef enum {
    TXE_YUV_BT601,
    TXE_YUV_BT709,
} txe_yuv_matrix;

typedef struct {
    txe_layout layout;
    int width, height;
    void *pixels;    /* Top row first. The luma plane, where there are planes. */
    size_t stride;   /* Bytes from one row to the next. */
    void *chroma[2]; /* U and V; NV12 and NV21 use the first alone. */
    size_t chroma_stride;
    txe_range range;
    txe_yuv_matrix matrix;
} txe_view;

/* A view of one buffer in which planes follow each other. A stride of 0 means no padding.
 * With NULL pixels it still describes the buffer, for txe_view_bytes(). */
TXE_ONLY_POINTS
txe_view txe_view_of(const void *pixels, txe_layout layout, int width, int height, size_t stride);

/* The size of such a buffer. */
size_t txe_view_bytes(const txe_view *view);

/* A lower-case name, such as "nv12"; NULL if there is no such layout. */
const char *txe_layout_name(txe_layout layout);

/* Ignores case, and knows the usual other spellings, such as "gray" and "i420". */
bool txe_layout_from_name(txe_layout *layout, const char *name);

TXE_END_API
#endif
