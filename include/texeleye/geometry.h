/* Operations that move the pixels of grey and colour images. */
#ifndef TEXELEYE_GEOMETRY_H
#define TEXELEYE_GEOMETRY_H

#include <texeleye/catalog.h>

TXE_BEGIN_API

typedef enum {
    TXE_RESIZE_BILINEAR,
    TXE_RESIZE_NEAREST,
    TXE_RESIZE_AREA, /* The mean of what each pixel covers: the one for shrinking. */
} txe_resize_method;

typedef struct {
    int width, height; /* One may be 0, which keeps the aspect ratio. */
    txe_resize_method method;
} txe_resize_opts;

/* As cv::resize. */
txe_resize_opts txe_resize_defaults(void);
txe_status txe_resize(txe_image *dst, const txe_image *src, const txe_resize_opts *opts);

typedef struct {
    int x, y;
    int width, height; /* 0 reaches to the edge. */
} txe_crop_opts;

/* The rectangle must lie inside the image. */
txe_crop_opts txe_crop_defaults(void);
txe_status txe_crop(txe_image *dst, const txe_image *src, const txe_crop_opts *opts);

typedef enum {
    TXE_FLIP_HORIZONTAL, /* Left and right change places. */
    TXE_FLIP_VERTICAL,
    TXE_FLIP_BOTH,
} txe_flip_direction;

typedef struct {
    txe_flip_direction direction;
} txe_flip_opts;

txe_flip_opts txe_flip_defaults(void);
txe_status txe_flip(txe_image *dst, const txe_image *src, const txe_flip_opts *opts);

typedef struct {
    float degrees; /* Clockwise. */
} txe_rotate_opts;

/* The result is just large enough to hold the turned image. Quarter turns are exact; other
 * angles are bilinear, with black corners. */
txe_rotate_opts txe_rotate_defaults(void);
txe_status txe_rotate(txe_image *dst, const txe_image *src, const txe_rotate_opts *opts);

/* Give `matrix` or `corners`. Pixel (0, 0) is the centre of the top left pixel. */
typedef struct {
    txe_list matrix;   /* 3x3 or 2x3, row after row, from the source's pixels to the result's. */
    txe_list corners;  /* x and y in the source of the result's corners, clockwise from top left. */
    int width, height; /* Of the result. 0 is the source's. */
} txe_warp_opts;

/* As a bilinear cv::warpPerspective, with black beyond the edge. */
txe_warp_opts txe_warp_defaults(void);
txe_status txe_warp(txe_image *dst, const txe_image *src, const txe_warp_opts *opts);

TXE_END_API
#endif
