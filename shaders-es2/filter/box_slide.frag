// One byte of the sum down SIZE rows: that of the nearest anchor, with the rows that enter the window
// on the way here, and without those that leave it.
#include "lib/near.glsl"
#include "filter/box_byte.glsl"

uniform sampler2D anchors;
uniform vec4 anchors_size;
uniform float high; // 1 for the high byte, 0 for the low.

vec4 shade() {
    float anchor = floor(txe_here.y / float(2 * SLIDE + 1));
    float moved = txe_here.y - 0.5 - (anchor * float(2 * SLIDE + 1) + float(SLIDE));
    vec2 top = vec2(txe_here.x, txe_here.y - max(moved, 0.0) - float(SIZE / 2));
    vec4 change = vec4(0.0);
    for (int j = 0; j < SLIDE; j++) {
        float counts = clamp(abs(moved) - float(j), 0.0, 1.0);
        change += (txe_near_sample(top + vec2(0, SIZE)) - txe_near_sample(top)) * counts;
        top.y += 1.0;
    }
    vec2 at = vec2(txe_here.x, 2.0 * anchor + 0.5);
    vec4 sums = txe_levels(anchors, anchors_size, at) +
                txe_bytes(anchors, anchors_size, at + vec2(0.0, 1.0)) * 256.0;
    return byte_of(sums + change * (sign(moved) * TXE_SAMPLE_TO_LEVEL), high > 0.5);
}
