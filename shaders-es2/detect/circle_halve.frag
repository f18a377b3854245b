// A field of edges at half the size. An edge is thin, so twice the mean keeps its weight.
#include "detect/circle_field.glsl"

vec2 tap(float dx, float dy) {
    return txe_sample(src, src_size, 2.0 * txe_here + vec2(dx, dy)).xy;
}

vec4 shade() {
    vec2 sum = tap(-0.75, -0.75) + tap(0.75, -0.75) + tap(-0.75, 0.75) + tap(0.75, 0.75);
    vec2 edge = (sum - 4.0 * FIELD_ZERO) * (0.5 * FIELD_SCALE);
    return field_bytes(edge * inversesqrt(max(dot(edge, edge), 1.0)));
}
