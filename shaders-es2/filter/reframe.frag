// Crops and flips. Our pixels start SHIFT lanes into a source texel, and MIRROR reverses them.
#pragma fp16_safe
#include "filter/shifted.glsl"

uniform vec2 origin, direction; // In texels.

vec4 shade() {
    vec2 at = origin + direction * (txe_here - 0.5);
    vec4 texel = shifted(txe_levels(src, src_size, at),
                         txe_levels(src, src_size, at + vec2(1.0, 0.0)), SHIFT);
    return MIRROR == 1 ? texel.wzyx : texel;
}
