// Fills everything around the board with the cells that a torus has there.
#pragma fp16_safe
#include "life/life_cells.glsl"

uniform vec2 board; // Cells.

// The division may round either way, so the remainder is put right afterwards.
vec4 wrapped(float first, float count) {
    vec4 at = first + txe_lane;
    at -= count * floor(at / count);
    return at + count * (1.0 - step(0.0, at) - step(count, at));
}

float column_at(float x, float texel_y) {
    float texel_x = floor(x * 0.25);
    vec2 at = vec2(texel_x, texel_y) + (float(MARGIN) + 0.5);
    return txe_pick(txe_levels(src, src_size, at), x - 4.0 * texel_x);
}

vec4 shade() {
    vec2 first = (whole_here() - float(MARGIN)) * texel_cells;
    if (all(greaterThanEqual(first, vec2(0.0))) && all(lessThanEqual(first + texel_cells, board)))
        return txe_levels(src, src_size, txe_here);
    vec4 x = wrapped(first.x, board.x), y = wrapped(first.y, board.y), result = vec4(0.0);
    for (int row = 0; row < 3; row++) {
        float weight, texel_y = texel_row(y[row], weight);
        vec4 columns = vec4(column_at(x.x, texel_y), column_at(x.y, texel_y),
                            column_at(x.z, texel_y), column_at(x.w, texel_y));
        result += row_weights[row] * cells_of_row(columns, weight);
    }
    return result;
}
