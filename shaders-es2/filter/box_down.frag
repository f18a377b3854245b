// Adds up SIZE rows of the sums that box_across makes, and divides exactly.
#include "lib/border.glsl"
#include "filter/box_mean.glsl"

uniform sampler2D high; // `src` has the low bytes.

// Unrolled, the rim's border logic would need more registers than vc4 has.
#if TXE_RIM && UNIFORM_LOOPS
uniform int rows;
#else
const int rows = SIZE;
#endif

vec4 shade() {
    vec4 low_sum = vec4(0.0), high_sum = vec4(0.0);
    float y = txe_here.y - float(SIZE / 2);
    for (int j = 0; j < rows; j++) {
#if TXE_RIM
        float shows = txe_shows(vec4(y - 0.5), src_size.y, TXE_BORDER_Y).x;
        float row = txe_fold(vec4(y - 0.5), src_size.y, TXE_BORDER_Y).x + 0.5;
#else
        float shows = 1.0, row = y;
#endif
        low_sum += txe_levels(src, src_size, vec2(txe_here.x, row)) * shows;
        high_sum += txe_levels(high, src_size, vec2(txe_here.x, row)) * shows;
        y += 1.0;
    }
    return mean_of(txe_round(low_sum) + 256.0 * txe_round(high_sum));
}
