/* Filters over a window, for grey and colour images. */
#ifndef TEXELEYE_SMOOTH_H
#define TEXELEYE_SMOOTH_H

#include <texeleye/catalog.h>

TXE_BEGIN_API

typedef struct {
    int size; /* Pixels a side, up to 255. An even window reaches further up and left. */
    txe_border border;
} txe_box_opts;

/* The window's mean, equal to cv::blur's. */
txe_box_opts txe_box_defaults(void);
txe_status txe_box(txe_image *dst, const txe_image *src, const txe_box_opts *opts);

typedef struct {
    int size; /* 3 or 5. */
} txe_median_opts;

/* Equal to cv::medianBlur. */
txe_median_opts txe_median_defaults(void);
txe_status txe_median(txe_image *dst, const txe_image *src, const txe_median_opts *opts);

typedef struct {
    int size;          /* The round window's diameter; odd, from 3 to 31. */
    float sigma_color; /* Levels. A colour's difference is the sum over its channels. */
    float sigma_space; /* Pixels. */
    txe_border border;
} txe_bilateral_opts;

/* A blur that keeps edges, within 1 level of cv::bilateralFilter. */
txe_bilateral_opts txe_bilateral_defaults(void);
txe_status txe_bilateral(txe_image *dst, const txe_image *src, const txe_bilateral_opts *opts);

typedef struct {
    txe_list kernel; /* Row after row, up to 31 a side. Required. */
    int width;       /* Of the kernel. 0 means that it is square. */
    float scale;     /* Multiplies the sum. */
    float offset;    /* Is added after that. */
    txe_border border;
} txe_convolve_opts;

/* Within 1 level of cv::filter2D: the kernel is centred, and is not mirrored. */
txe_convolve_opts txe_convolve_defaults(void);
txe_status txe_convolve(txe_image *dst, const txe_image *src, const txe_convolve_opts *opts);

TXE_END_API
#endif
