// The board, with a live cell for each bright pixel of a grey image.
#pragma fp16_safe
#include "life/life_cells.glsl"

uniform sampler2D seed;
uniform vec4 seed_size;
uniform vec2 origin; // The board's texel where the image begins.

// 1 for each of the four cells from `first` on that is within 0 .. count - 1.
vec4 within(float first, float count) {
    return step(-txe_lane, vec4(first)) * step(txe_lane + 1.0, vec4(count - first));
}

vec4 shade() {
    vec2 texel = whole_here() - origin, first = texel * texel_cells;
    vec4 columns = txe_levels(src, src_size, txe_here), result = vec4(0.0);
    vec4 across = within(first.x, seed_size.x), down = within(first.y, seed_size.y);
    for (int row = 0; row < 3; row++) {
        vec4 pixels = txe_sample(seed, seed_size, vec2(texel.x, first.y + float(row)) + 0.5);
        vec4 born = step(0.5, pixels) * across * down[row];
        result += row_weights[row] * max(born, cells_of_row(columns, row_weights[row]));
    }
    return result;
}
