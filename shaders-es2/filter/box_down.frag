// Adds up SIZE rows of the sums that box_across makes, and divides exactly.
#include "lib/border.glsl"
#include "filter/box_mean.glsl"

uniform sampler2D high; // `src` has the low bytes.

#if TXE_LINEAR && !TXE_RIM
#define ROWS_A_FETCH 2
#else
#define ROWS_A_FETCH 1
#endif

void add_rows(inout vec4 low_sum, inout vec4 high_sum, float y, float rows) {
#if TXE_RIM
    rows *= txe_shows(vec4(y - 0.5), src_size.y, TXE_BORDER_Y).x;
    y = txe_fold(vec4(y - 0.5), src_size.y, TXE_BORDER_Y).x + 0.5;
#endif
    low_sum += txe_levels(src, src_size, vec2(txe_here.x, y)) * rows;
    high_sum += txe_levels(high, src_size, vec2(txe_here.x, y)) * rows;
}

vec4 shade() {
    const float rows = float(ROWS_A_FETCH);
    vec4 low_sum = vec4(0.0), high_sum = vec4(0.0);
    float y = txe_here.y - float(SIZE / 2) + (rows - 1.0) / 2.0;
    for (int j = 0; j < SIZE / ROWS_A_FETCH; j++) {
        add_rows(low_sum, high_sum, y, rows);
        y += rows;
    }
    if (SIZE / ROWS_A_FETCH * ROWS_A_FETCH < SIZE)
        add_rows(low_sum, high_sum, y - 0.5, 1.0);

    return mean_of(txe_round(low_sum) + 256.0 * txe_round(high_sum));
}
