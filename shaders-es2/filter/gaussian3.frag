// A symmetric 3x3 kernel in one pass.
#pragma fp16_safe
#include "lib/window.glsl"

uniform vec2 side_weight; // Across, and down.

vec4 shade() {
    txe_row sides = txe_row_sum(txe_row_beside(-1.0), 1.0, txe_row_beside(1.0), 1.0);
    txe_row row = txe_row_sum(sides, side_weight.y, txe_row_at(txe_here.y), 1.0 - 2.0 * side_weight.y);
    row = txe_bordered(row);
    // The usual kernel gives sixteenths: the nudge rounds their ties up, as OpenCV does.
    return (row.left + row.right) * side_weight.x + row.centre * (1.0 - 2.0 * side_weight.x) + 1.0 / 32.0;
}
