// Adds up SIZE columns of the sums that box_slide makes, and divides exactly.
#include "lib/near.glsl"
#include "filter/box_mean.glsl"

uniform sampler2D high; // `src` has the low bytes.

const int left = -(SIZE / 2), right = (SIZE - 1) / 2;
const int first = -((TXE_LANES - 1 - left) / TXE_LANES), last = (right + TXE_LANES - 1) / TXE_LANES;

// The two bytes are added up apart, so that small errors stay small.
vec4 low_sum = vec4(0.0), high_sum = vec4(0.0);

void add_whole(vec2 at) {
    low_sum += txe_near_in(src, at);
    high_sum += txe_near_in(high, at);
}

#if TXE_LANES == 4
// A texel that only some lanes' windows hold in full.
void add_end(int i) {
    vec2 at = txe_here + vec2(i, 0);
    vec4 lows = txe_near_in(src, at), highs = txe_near_in(high, at);
    for (int k = 0; k < 4; k++) {
        vec4 from_middle = float(4 * i + k) - float(left + right) / 2.0 - txe_lane;
        vec4 holds = clamp(float(SIZE + 1) / 2.0 - abs(from_middle), 0.0, 1.0);
        low_sum += lows[k] * holds;
        high_sum += highs[k] * holds;
    }
}
#else
#define add_end(i) add_whole(txe_here + vec2(i, 0))
#endif

#if TXE_RIM && UNIFORM_LOOPS
// Unrolled, the rim's border logic would need more registers than vc4 has.
uniform int last_texel;

void add_row() {
    for (int i = first; i <= last_texel; i++)
        add_end(i);
}
#else
void add_row() {
    const int ends = TXE_LANES == 4 ? 2 : 0;
    vec2 at = txe_here + vec2(first + ends, 0);
    for (int i = first + ends; i <= last - ends; i++) {
        add_whole(at);
        at.x += 1.0;
    }
#if TXE_LANES == 4
    low_sum = vec4(dot(low_sum, vec4(1.0)));
    high_sum = vec4(dot(high_sum, vec4(1.0)));
    add_end(first);
    add_end(first + 1);
    if (last - 1 > first + 1)
        add_end(last - 1);
    if (last > first + 1)
        add_end(last);
#endif
}
#endif

vec4 shade() {
    add_row();
    return mean_of(txe_round(low_sum * TXE_SAMPLE_TO_LEVEL) +
                   txe_round(high_sum * TXE_SAMPLE_TO_LEVEL) * 256.0);
}
