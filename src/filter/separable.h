/* Filters that are a symmetric kernel across, then another down. */
#ifndef TXE_SEPARABLE_H
#define TXE_SEPARABLE_H

#include "core/image.h"

enum {
    TXE_MAX_RADIUS = 127
};

typedef struct {
    int radius;
    float weights[TXE_MAX_RADIUS + 1]; /* By distance from the centre. They add up to 1. */
} txe_taps;

/* The image between the two passes is rounded to bytes, so the result is within 1 level. */
txe_status txe_separable(txe_image *dst, const txe_image *src, const txe_taps *across,
                         const txe_taps *down, txe_border border);

#endif
