// Disparities as colours: blue for far through green to red for near, and black for unknown.
#include "lib/numbers.glsl"

uniform vec2 range; // The first disparity in 256ths, and the inverse of the span.

vec4 shade() {
    vec2 pair = txe_decode16(txe_bytes(src, src_size, vec2(0.5 * txe_here.x, txe_here.y)));
    float disparity = fract(0.5 * txe_here.x) < 0.5 ? pair.x : pair.y;
    float nearness = clamp((disparity - range.x) * range.y, 0.0, 1.0);
    vec3 colour = clamp(1.5 - abs(4.0 * nearness - vec3(3.0, 2.0, 1.0)), 0.0, 1.0);
    return vec4(disparity > 0.0 ? 255.0 * colour : vec3(0.0), 255.0);
}
