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

float look_up(float x, float y) {
    return txe_levels(table, table_size, vec2(x, y)).x;
}

vec4 without_cells_outside(vec4 columns) {
    vec2 first = (txe_here - 0.5 - float(MARGIN)) * texel_cells;
    if (is_inside(first, board))
        return columns;
    float rows = first.y < 0.0 ? 0.0 : clamp(board.y - first.y, 0.0, 3.0);
    vec4 kept = vec4(0.0);
    for (int row = 0; row < 3; row++)
        kept += float(float(row) < rows) * row_weights[row] * cells_of_row(columns, row_weights[row]);
    return kept * within(first.x, board.x);
}

vec4 shade() {
    vec4 columns, unused;
    vec4 above = floor((sums_across(-1.0, unused) + 0.5) * (1.0 / 16.0));
    vec4 below_and_a_half = 4.0 * fract((sums_across(1.0, unused) + 0.5) * 0.25);
    vec4 x = sums_across(0.0, columns) + 64.0 * above + 0.5;
    vec4 y = 4.0 * columns + below_and_a_half;
    vec4 next = vec4(look_up(x.x, y.x), look_up(x.y, y.y), look_up(x.z, y.z), look_up(x.w, y.w));
#if WRAP
    return next;
#else
    return without_cells_outside(next);
#endif
}
