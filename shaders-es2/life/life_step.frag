// One generation. Each column is looked up in the rule's table, which src/life/table.c lays out.
#pragma fp16_safe
#include "life/life_cells.glsl"

uniform sampler2D table;
uniform vec4 table_size;
uniform vec2 board; // Cells.

// Each cell plus its left and right neighbours, digit by digit.
vec4 sums_across(float dy, out vec4 centre) {
    vec2 at = txe_here + vec2(0.0, dy);
    centre = txe_levels(src, src_size, at);
    float left = txe_levels(src, src_size, at - vec2(1.0, 0.0)).w;
    float right = txe_levels(src, src_size, at + vec2(1.0, 0.0)).x;
    return vec4(left, centre.xyz) + centre + vec4(centre.yzw, right);
}

vec3 look_up(float x, float y) {
    return txe_levels(table, table_size, vec2(x, y)).xyz;
}

vec4 shade() {
    vec4 columns, unused;
    vec4 above = floor((sums_across(-1.0, unused) + 0.5) * (1.0 / 16.0));
    vec4 below_and_a_half = 4.0 * fract((sums_across(1.0, unused) + 0.5) * 0.25);
    vec4 x = sums_across(0.0, columns) + 64.0 * above + 0.5;
    vec4 y = 4.0 * columns + below_and_a_half;
    vec3 a = look_up(x.x, y.x), b = look_up(x.y, y.y), c = look_up(x.z, y.z), d = look_up(x.w, y.w);
#if WRAP
    return vec4(a.z, b.z, c.z, d.z);
#else
    // Cells off the board stay dead.
    vec2 first = (whole_here() - float(MARGIN)) * texel_cells;
    float rows = min(first.x, first.y) < 0.0 ? 0.0 : min(board.y - first.y, 3.0);
    vec3 pick = vec3(equal(vec3(rows), vec3(1.0, 2.0, 3.0)));
    return vec4(dot(a, pick), dot(b, pick), dot(c, pick), dot(d, pick)) *
           step(txe_lane + 1.0, vec4(board.x - first.x));
#endif
}
