#pragma fp16_safe
#include "lib/window.glsl"

uniform float scale;

vec4 shade() {
    txe_row above = txe_row_beside(-1.0), below = txe_row_beside(1.0);
    txe_row sides = txe_row_sum(above, 1.0, below, 1.0);
    txe_row smoothed = txe_bordered(txe_row_sum(sides, 1.0, txe_row_at(txe_here.y), 2.0));
    txe_row change = txe_bordered(txe_row_sum(below, 1.0, above, -1.0));
    vec4 dx = smoothed.right - smoothed.left;
    vec4 dy = change.left + 2.0 * change.centre + change.right;
#if TXE_HIGHP
    return sqrt(dx * dx + dy * dy) * scale;
#else
    // Eighths keep the squares within the range of a 16-bit float.
    dx /= 8.0;
    dy /= 8.0;
    return sqrt(dx * dx + dy * dy) * (8.0 * scale);
#endif
}
