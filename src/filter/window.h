/* The C side of lib/window.glsl. */
#ifndef TXE_WINDOW_H
#define TXE_WINDOW_H

#include "core/context.h"

#include <texeleye/image.h>

/* Whether txe_half_rows() can let the texture unit average two rows: six fetches for nine. */
static inline bool txe_can_filter_half_rows(const txe_context *ctx, txe_border border) {
    return txe_has(ctx, TXE_FEATURE_EXACT_LINEAR) && border != TXE_BORDER_CONSTANT;
}

#endif
