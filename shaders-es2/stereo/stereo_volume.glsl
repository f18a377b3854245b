// How a level's volumes lie in textures; src/stereo/plan.h draws the picture.

uniform vec4 level;         // Width, height, half the width, and the slices in a column of cells.
uniform vec3 level_inverse; // Of the first three.
uniform float slices;
uniform float colour; // Of the checkerboard: the pixels that this pass writes for.

#if UNIFORM_LOOPS
#define FOR_EACH_SLICE for (float slice = 0.0; slice < slices; slice++)
#else
#define FOR_EACH_SLICE for (float slice = 0.0; slice < float(SLICES); slice++)
#endif

// Most grids have ONE_COLUMN, and then most of the addressing falls away.
const bool folded = ONE_COLUMN == 0;

vec2 cell_at(vec2 at, vec2 cell_inverse) {
    return vec2(folded ? floor(at.x * cell_inverse.x) : 0.0, floor(at.y * cell_inverse.y));
}

float slice_of(vec2 cell) {
    return cell.x * level.w + cell.y;
}

vec2 cell_of(float slice) {
    float column = folded ? floor((slice + 0.5) / level.w) : 0.0;
    return vec2(column, slice - column * level.w);
}

vec2 next_cell(vec2 cell) {
    return folded && cell.y > level.w - 1.5 ? vec2(cell.x + 1.0, 0.0) : cell + vec2(0.0, 1.0);
}

vec2 previous_cell(vec2 cell) {
    return folded && cell.y < 0.5 ? vec2(cell.x - 1.0, level.w - 1.0) : cell - vec2(0.0, 1.0);
}

vec2 message_cell_size() {
    return vec2(4.0 * level.z, level.y);
}

vec2 message_cell_inverse() {
    return vec2(0.25 * level_inverse.z, level_inverse.y);
}

// The pixel of `colour` at a texel centre of an image that leaves the other colour out.
vec2 pixel_of_colour(vec2 at) {
    vec2 whole = at - 0.5;
    return vec2(2.0 * (whole.x + fract(0.5 * (whole.y + colour))), whole.y);
}

// The receiver of the message at a texel centre of a cell, and the side that it comes from.
vec2 receiver_at(vec2 at, out float side) {
    float index = floor(0.25 * at.x);
    side = at.x - 0.5 - 4.0 * index;
    return pixel_of_colour(vec2(index + 0.5, at.y));
}

// Sides 0 to 3 are up, down, left and right.
vec2 towards(float side) {
    return side < 1.5 ? vec2(0.0, 2.0 * side - 1.0) : vec2(2.0 * side - 5.0, 0.0);
}
