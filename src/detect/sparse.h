/* The one way from a sparse image to a list. The GPU packs the image to a bit for each pixel, the
 * CPU walks the words that are not 0, and the GPU then gathers the values at those places alone.
 * It needs neither vertex textures nor blending, and no list is too long for it.
 *
 * Results lie in the context's scratch memory, until the next call of the same function. */
#ifndef TXE_SPARSE_H
#define TXE_SPARSE_H

#include "core/image.h"

typedef struct {
    uint64_t *words; /* The lowest bit is leftmost. Every row ends with a 0 bit, or more. */
    int width, height;
    int stride; /* Words in a row. */
} txe_bits;

/* For the width and height that it has. This and txe_read_bits() use the same memory. */
txe_status txe_bits_allocate(txe_bits *bits, txe_context *ctx);

/* Which pixels of a grey image are not 0. */
txe_status txe_read_bits(txe_bits *bits, const txe_image *mask);

static inline uint64_t *txe_bits_row(const txe_bits *bits, int y) {
    return bits->words + (size_t)y * bits->stride;
}

typedef struct {
    int x, y;
    int value;
} txe_spot;

typedef struct {
    txe_spot *items;
    int count;
} txe_spots;

/* The pixels of `mask` that are not 0, row by row within each tile, with what `values` holds there.
 * That is a grey or 16-bit image of the same size, and may be the mask. */
txe_status txe_read_spots(txe_spots *spots, const txe_image *mask, const txe_image *values);

/* A copy with the highest values first. Equal ones keep their order. */
txe_status txe_sort_spots(txe_spots *sorted, txe_context *ctx, txe_spots spots);

#endif
