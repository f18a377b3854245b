/* Two ways to add the levels of a grey plane to 256 counts. The count of level 0 is left
 * meaningless, so a plane may be padded with zeros. */
#ifndef TXE_HISTOGRAM_METHODS_H
#define TXE_HISTOGRAM_METHODS_H

#include "core/image.h"

enum {
    /* Pixels. The counts of a patch fit in a byte, and the usual frame sizes are whole patches. */
    TXE_PATCH_WIDTH = 16,
    TXE_PATCH_HEIGHT = 15,
    TXE_READBACK_WIDTH = 8,
};

/* On the GPU, for a plane of whole patches. As the `worst_case`, it takes as long as it would
 * on noise. */
txe_status txe_gather_counts(uint32_t *counts, const txe_image *plane, bool worst_case);

/* On the CPU, for a plane whose width is a multiple of TXE_READBACK_WIDTH. */
txe_status txe_read_and_count(uint32_t *counts, const txe_image *plane);

#endif
