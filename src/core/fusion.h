/* The latest pass is held back until something needs its result, so that per-pixel functions
 * which follow it can join it. */
#ifndef TXE_FUSION_H
#define TXE_FUSION_H

#include "core/draw.h"

enum {
    TXE_MAX_FUSED = 4,
    TXE_MAX_HELD_FLOATS = 512
};

typedef struct {
    const txe_shader *functions[TXE_MAX_FUSED];
    float parameters[TXE_MAX_FUSED][4];
    int count;
} txe_fused;

typedef struct {
    txe_pass pass; /* No shader while nothing is held. It points into the fields below. */
    txe_image dst, inputs[TXE_MAX_INPUTS];
    float values[TXE_MAX_HELD_FLOATS];
    txe_fused fused;
} txe_held_pass;

/* Takes a copy of the pass, unless nothing could join it. None may be held already. */
bool txe_hold_pass(const txe_pass *pass, const txe_fused *fused);

/* Whether the held pass makes this image and no other, and has room for another function. */
bool txe_can_join_held_pass(const txe_image *image);
void txe_fuse(txe_fused *fused, txe_pixel_function function);

/* Call before GL reads or changes any texture. */
txe_status txe_run_held_pass(txe_context *ctx);
void txe_drop_held_pass(txe_context *ctx);

#endif
