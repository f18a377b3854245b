// Reads `src` between its pixels. The pass's border is constant, or else it replicates.
#include "lib/border.glsl"

// Positions in 32nds give results in 1024ths. This makes their ties round up on every GPU.
#define TIE (1.0 / 2048.0)

// Column `column` of texels, at a height between two rows. `below` is the lower row's share.
vec4 between_rows(float column, float top, float below) {
#if TXE_LINEAR
    return txe_sample(src, src_size, vec2(column, top + below) + 0.5);
#else
    return mix(txe_sample(src, src_size, vec2(column, top) + 0.5),
               txe_sample(src, src_size, vec2(column + 0.5, top + 1.5)), below);
#endif
}

float grey_between(float x, float column, float top, float below) {
    float lane = x - 4.0 * column;
    return dot(between_rows(column, top, below), clamp(1.0 - abs(lane - txe_lane), 0.0, 1.0)) +
           between_rows(column + 1.0, top, below).x * max(lane - 3.0, 0.0);
}

// Each lane's level at its own position, where (0, 0) is the first pixel's centre. A colour
// pixel's position is in the first lane.
vec4 bilinear(vec4 x, vec4 y) {
    vec4 inside_x = clamp(x, 0.0, src_size.x - 1.0), inside_y = clamp(y, 0.0, src_size.y - 1.0);
    vec4 gain = vec4(255.0);
#if TXE_BORDER_X == TXE_CONSTANT
    // Blending with black beyond the edge is fading the edge.
    gain *= clamp(1.0 - abs(x - inside_x), 0.0, 1.0) * clamp(1.0 - abs(y - inside_y), 0.0, 1.0);
#endif
#if TXE_LINEAR
    vec4 top = inside_y;
#else
    vec4 top = floor(inside_y);
#endif
    vec4 below = inside_y - top;
#if TXE_LANES == 4
    vec4 column = floor(inside_x * 0.25);
    return gain * vec4(grey_between(inside_x.x, column.x, top.x, below.x),
                       grey_between(inside_x.y, column.y, top.y, below.y),
                       grey_between(inside_x.z, column.z, top.z, below.z),
                       grey_between(inside_x.w, column.w, top.w, below.w)) + TIE;
#elif TXE_LINEAR
    return gain.x * between_rows(inside_x.x, top.x, below.x) + TIE;
#else
    float column = floor(inside_x.x);
    return gain.x * mix(between_rows(column, top.x, below.x),
                        between_rows(column + 1.0, top.x, below.x), inside_x.x - column) + TIE;
#endif
}
