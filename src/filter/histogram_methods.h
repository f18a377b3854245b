/* Two ways to add the levels of a grey plane to 256 counts. The count of level 0 is left
 * meaningless, so a plane may be padded with zeros. Each starts without waiting, so that both can
 * work at once. */
#ifndef TXE_HISTOGRAM_METHODS_H
#define TXE_HISTOGRAM_METHODS_H

#include <texeleye/histogram.h>

#include "core/image.h"

enum {
    /* Pixels. The counts of a patch fit in a byte, and the usual frame sizes are whole patches. */
    TXE_PATCH_WIDTH = 16,
    TXE_PATCH_HEIGHT = 15,
    TXE_READBACK_WIDTH = 8,
};

/* On the GPU, for the first rows of a plane, which are whole patches. As the `worst_case`, it takes
 * as long as it would on noise. */
txe_status txe_gather_begin(txe_image *sums, const txe_image *plane, int rows, bool worst_case);
txe_status txe_gather_end(uint32_t *counts, const txe_image *sums);

/* On the CPU, for a plane whose width is a multiple of TXE_READBACK_WIDTH. */
txe_status txe_count_begin(const txe_image *plane);
txe_status txe_count_end(uint32_t *counts, txe_context *ctx);

typedef struct {
    const txe_image *src, *mask;
    double gathered; /* The GPU's share of the rows. */
    bool worst_case;
} txe_count_job;

/* For any image, by either method or both. */
txe_status txe_count_levels(txe_level_counts *out, const txe_count_job *job);

#endif
