/* From levels to a mask. */
#ifndef TEXELEYE_THRESHOLD_H
#define TEXELEYE_THRESHOLD_H

#include <texeleye/image.h>

TXE_BEGIN_API

/* As a value: Otsu's for each channel of each image, which waits for its histogram. */
#define TXE_THRESHOLD_OTSU (-1000)

typedef struct {
    float value; /* 0 to 255, or TXE_THRESHOLD_OTSU. */
} txe_threshold_opts;

/* 255 above the value and 0 elsewhere, in each channel. */
txe_threshold_opts txe_threshold_defaults(void);
txe_status txe_threshold(txe_image *dst, const txe_image *src, const txe_threshold_opts *opts);

/* The value that best parts a histogram in two, as cv::THRESH_OTSU finds it. 0 if it has only
 * one level. */
int txe_otsu_value(const uint32_t counts[256]);

TXE_END_API
#endif
