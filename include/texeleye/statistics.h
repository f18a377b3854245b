/* Exact totals of a grey or colour image. They are reduced on the GPU, and each call waits for
 * a few kilobytes to come back. */
#ifndef TEXELEYE_STATISTICS_H
#define TEXELEYE_STATISTICS_H

#include <texeleye/image.h>

TXE_BEGIN_API

typedef struct {
    int min, max;
    uint64_t sum;
    double mean;
    uint64_t nonzero; /* Pixels. */
} txe_channel_stats;

typedef struct {
    int channel_count; /* 1, or 3 for R, G and B. */
    txe_channel_stats channels[3];
} txe_stats;

txe_status txe_statistics(txe_stats *out, const txe_image *src);

/* As cv::countNonZero, for a grey image. It does half the work of txe_statistics(). */
txe_status txe_count_nonzero(uint64_t *out, const txe_image *src);

TXE_END_API
#endif
