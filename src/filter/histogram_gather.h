/* Counting levels on the GPU, with neither scattering nor vertex textures. */
#ifndef TXE_HISTOGRAM_GATHER_H
#define TXE_HISTOGRAM_GATHER_H

#include "core/image.h"

/* Pixels. The counts of a patch fit in a byte, and the usual frame sizes are whole patches. */
enum {
    TXE_PATCH_WIDTH = 16,
    TXE_PATCH_HEIGHT = 15
};

/* Adds the pixels of a grey image of whole patches to counts[1] to counts[255]. As the
 * `worst_case`, it takes as long as it would on noise. */
txe_status txe_gather_counts(uint32_t *counts, const txe_image *plane, bool worst_case);

#endif
