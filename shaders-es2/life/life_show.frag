// A part of the board as a grey image.
#pragma fp16_safe
#include "life/life_cells.glsl"

uniform vec2 origin; // Where it begins in the board's texture: a texel across, and a cell down.

vec4 shade() {
    float weight, texel_y = texel_row(whole_here().y + origin.y, weight);
    vec4 columns = txe_levels(src, src_size, vec2(txe_here.x + origin.x, texel_y + 0.5));
    return 255.0 * cells_of_row(columns, weight);
}
