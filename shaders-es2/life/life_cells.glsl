// A texel of a board holds 4x4 cells. A byte is a column, with a base-4 digit for each row, so
// three bytes add up with no carry. No number here is too large for a 16-bit float.

const vec4 row_weights = vec4(1.0, 4.0, 16.0, 64.0);

// Takes the highest cell out of four columns, where it has this weight.
vec4 take_row(inout vec4 columns, float weight) {
    vec4 cells = step(weight - 0.5, columns);
    columns -= cells * weight;
    return cells;
}

// The digits from this weight up. The half allows for a fetch that is slightly off.
vec4 digits_from(vec4 columns, float weight) {
    return floor(columns * (1.0 / weight) + 0.5 / weight);
}

// The cells of one row, from 0 to 3, in four columns.
vec4 cells_of_row(vec4 columns, float row) {
    float weight = txe_pick(row_weights, row);
    return digits_from(columns, weight) - 4.0 * digits_from(columns, 4.0 * weight);
}

// 1 for each of the four cells from `first` on that is within 0 .. count - 1.
vec4 within(float first, float count) {
    return step(-txe_lane, vec4(first)) * step(vec4(first), count - 1.0 - txe_lane);
}
