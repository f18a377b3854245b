// Marks the cells with more than `votes` that beat their four neighbours. Ties go as in OpenCV.
#include "detect/hough_angle.glsl"

uniform float votes;

vec2 two_cells(vec2 at) {
    bool inside = at.x > 0.0 && at.x < src_size.x * 0.5 && at.y > 0.0 && at.y < src_size.y;
    return inside ? txe_decode16(txe_bytes(src, src_size, at)) : vec2(0.0);
}

// This fragment's four values of rho, at an angle whose row may start elsewhere.
vec4 four_cells(float column, float row) {
    column += (first_cell(txe_here.y) - first_cell(row)) * 0.5;
    return vec4(two_cells(vec2(column, row)), two_cells(vec2(column + 1.0, row)));
}

vec4 shade() {
    float column = 2.0 * txe_here.x - 0.5;
    vec4 here = four_cells(column, txe_here.y);
    vec4 left = vec4(two_cells(vec2(column - 1.0, txe_here.y)).y, here.xyz);
    vec4 right = vec4(here.yzw, two_cells(vec2(column + 2.0, txe_here.y)).x);
#if RUNS
    // Only a cell with runs in the same sections is a rival: the others have seen other segments.
    vec4 sections = fract(here / 256.0);
    left *= vec4(equal(fract(left / 256.0), sections));
    right *= vec4(equal(fract(right / 256.0), sections));
    vec4 to_beat = left, to_equal = right;
#else
    vec4 to_beat = max(max(left, four_cells(column, txe_here.y - 1.0)), votes);
    vec4 to_equal = max(right, four_cells(column, txe_here.y + 1.0));
#endif
    return step(max(to_beat + 1.0, to_equal), here) * 255.0;
}
