/* The basic filters, for grey and colour images.
 *
 * As with every operation: the destination comes first and takes the result's size, it may be
 * the source, and NULL options mean the defaults. */
#ifndef TEXELEYE_FILTER_H
#define TEXELEYE_FILTER_H

#include <texeleye/image.h>

TXE_BEGIN_API

txe_status txe_copy(txe_image *dst, const txe_image *src);

/* Luma with BT.601 weights, equal to cv::cvtColor's. A grey image passes through. */
txe_status txe_gray(txe_image *dst, const txe_image *src);

txe_status txe_invert(txe_image *dst, const txe_image *src);

typedef struct {
    int size;      /* Odd, up to 255. 0 follows the sigmas, or is 5 without them. */
    float sigma;   /* Pixels. 0 follows the size, by OpenCV's rule. */
    float sigma_y; /* 0 is the same as sigma. */
    txe_border border;
} txe_gaussian_opts;

/* As cv::GaussianBlur, within 1 level of the exact value. */
txe_gaussian_opts txe_gaussian_defaults(void);
txe_status txe_gaussian(txe_image *dst, const txe_image *src, const txe_gaussian_opts *opts);

typedef struct {
    float scale;
    txe_border border;
} txe_sobel_opts;

/* The length of the 3x3 gradient times `scale`, at most 255. */
txe_sobel_opts txe_sobel_defaults(void);
txe_status txe_sobel(txe_image *dst, const txe_image *src, const txe_sobel_opts *opts);

TXE_END_API
#endif
