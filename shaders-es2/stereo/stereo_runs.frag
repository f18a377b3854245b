// Each texel gets a pixel's luma and that of the next three in the direction of search, so that
// one fetch serves four disparities. The target has a margin of two pixels on either side.
#include "lib/numbers.glsl"

uniform sampler2D gains;
uniform vec2 camera; // (1, 0) for the left one, (0, 1) for the right.
uniform float search;

float luma(float steps) {
    return txe_bytes(src, src_size, txe_here + vec2(steps * search - 2.0, 0.0)).a;
}

vec4 shade() {
    float gain = dot(txe_decode16(txe_bytes(gains, vec4(1.0), vec2(0.5))), camera) / 256.0;
    return vec4(luma(0.0), luma(1.0), luma(2.0), luma(3.0)) * gain;
}
