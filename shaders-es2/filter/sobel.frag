#pragma fp16_safe
#include "lib/window.glsl"

uniform float scale;

vec4 shade() {
    txe_row upper, lower;
    txe_half_rows(upper, lower);
    txe_row smoothed = txe_bordered(txe_row_sum(lower, 2.0, upper, 2.0));
    txe_row change = txe_bordered(txe_row_sum(lower, 2.0, upper, -2.0));
    vec4 dx = smoothed.right - smoothed.left;
    vec4 dy = change.left + 2.0 * change.centre + change.right;
#if TXE_EXACT_TEXELS
    // Whole numbers give the same result on every GPU.
    dx = txe_round(dx);
    dy = txe_round(dy);
#endif
    // Sixteenths keep the squares within the range of a 16-bit float.
    dx *= scale / 16.0;
    dy *= scale / 16.0;
    return 16.0 * sqrt(min(dx * dx + dy * dy, 256.0));
}
