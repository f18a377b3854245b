/* A GPU's watchdog resets it when one job runs too long, so long draws are cut into strips. */
#ifndef TXE_STRIPS_H
#define TXE_STRIPS_H

#include "core/draw.h"

typedef struct {
    double seconds_per_fetch; /* Of a pass's `cost`. 0 until it has been measured. */
} txe_pace;

/* Covers the rectangle with the program in use. Light work is one draw, and is never waited for. */
void txe_cover_in_strips(txe_pace *pace, const txe_pass *pass, txe_rect rect);

#endif
