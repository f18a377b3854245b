// A texel of a board holds four columns of three cells. A byte is a column, with a base-4 digit for
// each row, so three bytes add up with no carry. No number here is too large for a 16-bit float.

const vec2 texel_cells = vec2(4.0, 3.0);
const vec3 row_weights = vec3(1.0, 4.0, 16.0);

// The cells of the row that has this weight. The half allows for a fetch that is slightly off.
vec4 cells_of_row(vec4 columns, float weight) {
    return step(0.25, fract((columns + 0.5) * (0.25 / weight)));
}

// The row of texels that holds row `y` of cells, and that row's weight. Rounding to the nearest
// leaves room for the error of a 16-bit division.
float texel_row(float y, out float weight) {
    float quotient = txe_round(y * (1.0 / 3.0)), rest = y - 3.0 * quotient;
    weight = rest < -0.5 ? 16.0 : rest < 0.5 ? 1.0 : 4.0;
    return rest < -0.5 ? quotient - 1.0 : quotient;
}

// A compiler could move the half of `txe_here - 0.5` into a later sum, and from 1024 on a 16-bit
// float has no room for it.
vec2 whole_here() {
    return floor(txe_here);
}
