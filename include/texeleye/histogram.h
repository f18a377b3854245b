/* Exact histograms of grey and colour images, and equalization. */
#ifndef TEXELEYE_HISTOGRAM_H
#define TEXELEYE_HISTOGRAM_H

#include <texeleye/image.h>

TXE_BEGIN_API

typedef struct {
    int channel_count; /* 1, or 3 for R, G and B. */
    uint32_t counts[3][256];
} txe_level_counts;

/* Both methods give the same counts. */
typedef enum {
    TXE_HISTOGRAM_AUTO,     /* Whichever is faster on this GPU at this size. */
    TXE_HISTOGRAM_GATHER,   /* Counts on the GPU, which must compute in 32 bits. */
    TXE_HISTOGRAM_READBACK, /* Counts on the CPU. */
} txe_histogram_method;

typedef struct {
    const txe_image *mask; /* Grey and of the same size: only where it is not 0 counts. Or NULL. */
    txe_histogram_method method;
} txe_histogram_opts;

/* Waits for the image. */
txe_histogram_opts txe_histogram_defaults(void);
txe_status txe_histogram(txe_level_counts *out, const txe_image *src,
                         const txe_histogram_opts *opts);

/* As cv::equalizeHist, on each channel by itself. It waits for the histogram. */
txe_status txe_equalize(txe_image *dst, const txe_image *src);

TXE_END_API
#endif
