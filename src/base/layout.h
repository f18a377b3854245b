/* How the bytes of each host layout are arranged. */
#ifndef TXE_LAYOUT_H
#define TXE_LAYOUT_H

#include <texeleye/view.h>

#include "base/error.h"

TXE_BEGIN_API

enum {
    TXE_MAX_PLANES = 3
};

typedef enum {
    TXE_FAMILY_GREY,
    TXE_FAMILY_RGB,
    TXE_FAMILY_YUV,
    TXE_FAMILY_NUMBER,
} txe_family;

typedef struct {
    const char *names; /* Separated by spaces; `name` is among them. */
    const char *name;
    txe_family family;
    int pixel_bytes; /* In the first plane. */
    int plane_count;
    int chroma_step_x, chroma_step_y; /* Pixels that share a chroma sample. */
    /* Where R, G, B and alpha, or Y, U and V, lie within their group of bytes; -1 for none. */
    int order[4];
} txe_layout_info;

typedef struct {
    uint8_t *bytes;
    size_t stride;
    int row_bytes, rows;
} txe_plane;

const txe_layout_info *txe_layout_describe(txe_layout layout);
txe_plane txe_view_plane(const txe_view *view, int index);
bool txe_view_is_limited(const txe_view *view);

/* A part of a view. With subsampled chroma, x and y must be even. */
txe_view txe_view_crop(const txe_view *view, int x, int y, int width, int height);

/* Refuses sizes below 1x1 or past TXE_MAX_SIDE and TXE_MAX_PIXELS. */
txe_status txe_check_size(int64_t width, int64_t height, txe_error *error);
txe_status txe_check_view(const txe_view *view, txe_error *error);

void txe_copy_rows(void *dst, size_t dst_stride, const void *src, size_t src_stride,
                   size_t row_bytes, int rows);

TXE_END_API
#endif
