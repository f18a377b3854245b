// The gradient of the channel in which it is largest, as two 16-bit numbers with 1024 added.
#include "lib/window.glsl"
#include "lib/numbers.glsl"

vec4 shade() {
    txe_row above = txe_row_beside(-1.0), below = txe_row_beside(1.0);
    txe_row smoothed = txe_row_sum(txe_row_sum(above, 1.0, below, 1.0), 1.0, txe_row_at(txe_here.y), 2.0);
    txe_row change = txe_row_sum(below, 1.0, above, -1.0);
    vec3 dx = txe_round(smoothed.right - smoothed.left).rgb;
    vec3 dy = txe_round(change.left + 2.0 * change.centre + change.right).rgb;
#if L2
    vec3 strength = dx * dx + dy * dy;
#else
    vec3 strength = abs(dx) + abs(dy);
#endif
    vec2 best = strength.g > strength.r ? vec2(dx.g, dy.g) : vec2(dx.r, dy.r);
    best = strength.b > max(strength.r, strength.g) ? vec2(dx.b, dy.b) : best;
    return txe_encode16(best + 1024.0);
}
