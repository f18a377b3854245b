// Packs the disparities of two pixels, with 0 for those of too little confidence.
#include "lib/numbers.glsl"

uniform vec2 range; // In 256ths, as is the unit.
uniform float unit, least_confidence;

float disparity(float dx) {
    vec2 at = vec2(2.0 * txe_here.x + dx, txe_here.y);
    vec2 found = txe_decode16(txe_bytes(src, src_size, at));
    float rounded = unit * txe_round(found.x / unit + 1.0 / 512.0);
    return found.y < least_confidence ? 0.0 : max(clamp(rounded, range.x, range.y), 1.0);
}

vec4 shade() {
    return txe_encode16(vec2(disparity(-0.5), disparity(0.5)));
}
