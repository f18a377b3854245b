// The mean of the known values among four.
#include "math/fill_value.glsl"

vec4 shade() {
    vec2 at = 2.0 * txe_here - 0.5;
    vec2 sum = value_at(src, at) + value_at(src, at + vec2(1.0, 0.0)) +
               value_at(src, at + vec2(0.0, 1.0)) + value_at(src, at + 1.0);
    return store_value(sum.x / max(sum.y, 1.0), min(sum.y, 1.0));
}
