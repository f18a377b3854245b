// The dual of total variation is a vector for each pixel. A texel holds the x of two pixels and
// then their y, in a byte each.
#include "math/sense_plane.glsl"

// Colour's vectors are longer, since a change of hue costs more than one of brightness.
#define DUAL_STEPS (CHANNELS == 1 ? 127.0 : 30.0)

uniform sampler2D dual, second_dual, third_dual;

vec4 dual_at(sampler2D field, vec2 at) {
    return txe_unscaled(field, src_size, at) * (TXE_SAMPLE_TO_LEVEL / DUAL_STEPS) -
           128.0 / DUAL_STEPS;
}

// A step along it lowers the plane's total variation.
vec2 divergence_of(sampler2D field) {
    vec2 has_before = step(1.0, txe_here);
    vec4 here = dual_at(field, txe_here);
    vec2 left = vec2(dual_at(field, txe_here - vec2(1.0, 0.0)).y * has_before.x, here.x);
    vec2 above = dual_at(field, txe_here - vec2(0.0, 1.0)).zw * has_before.y;
    return here.xy - left + here.zw - above;
}
