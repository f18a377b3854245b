#include "filter/bilinear.glsl"

uniform vec3 to_source[3]; // The rows of a homography.

vec4 along(vec3 row) {
    return row.x * txe_lane_x() + (row.y * (txe_here.y - 0.5) + row.z);
}

vec4 shade() {
    // The horizon itself goes far outside, and not to infinity.
    vec4 depth = along(to_source[2]);
    vec4 scale = 1.0 / (depth + 1e-20 * step(abs(depth), vec4(1e-25)));
    return bilinear(along(to_source[0]) * scale, along(to_source[1]) * scale);
}
