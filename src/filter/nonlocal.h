/* The passes of non-local means. */
#ifndef TXE_NONLOCAL_H
#define TXE_NONLOCAL_H

#include "core/image.h"

/* Two patches whose mean squared difference is d weigh exp(-max(d - allowance, 0) / h^2). */
typedef struct {
    float h, allowance;
    int patch, search; /* Radii; that of the search is at least 1. */
    /* 0, or 1 to average weights over 3x3 pixels and divide them by the offset's length. */
    int spread;
    float centre_weight;
} txe_nonlocal;

/* For an image that fits a texture. */
txe_status txe_nonlocal_means(txe_image *dst, const txe_image *src, const txe_nonlocal *filter);

#endif
