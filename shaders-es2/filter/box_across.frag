// One byte of the sum of the pixels from LEFT to RIGHT.
#include "lib/near.glsl"

uniform float high; // 1 for the high byte, 0 for the low.

const int first = -((TXE_LANES - 1 - LEFT) / TXE_LANES), last = (RIGHT + TXE_LANES - 1) / TXE_LANES;

#if TXE_LANES == 4
// A texel that only some lanes' windows hold in full.
vec4 end_sum(int i) {
    vec4 pixels = txe_near(txe_here + vec2(i, 0)), sum = vec4(0.0);
    for (int k = 0; k < 4; k++) {
        vec4 from_middle = float(4 * i + k) - float(LEFT + RIGHT) / 2.0 - txe_lane;
        sum += pixels[k] * clamp(float(RIGHT - LEFT + 2) / 2.0 - abs(from_middle), 0.0, 1.0);
    }
    return sum;
}
#endif

#if TXE_LANES == 4 && TXE_RIM && UNIFORM_LOOPS
// Unrolled, the rim's border logic would need more registers than vc4 has.
uniform int last_texel;

vec4 row_sum() {
    vec4 sum = vec4(0.0);
    for (int i = first; i <= last_texel; i++)
        sum += end_sum(i);
    return sum;
}
#elif TXE_LANES == 4
vec4 row_sum() {
    vec4 shared = vec4(0.0);
    vec2 at = txe_here + vec2(first + 2, 0);
    for (int i = first + 2; i <= last - 2; i++) {
        shared += txe_near(at);
        at.x += 1.0;
    }
    vec4 sum = dot(shared, vec4(1.0)) + end_sum(first) + end_sum(first + 1);
    if (last - 1 > first + 1)
        sum += end_sum(last - 1);
    return last > first + 1 ? sum + end_sum(last) : sum;
}
#else
vec4 row_sum() {
    vec4 sum = vec4(0.0);
    vec2 at = txe_here + vec2(LEFT, 0);
    for (int i = LEFT; i <= RIGHT; i++) {
        sum += txe_near(at);
        at.x += 1.0;
    }
    return sum;
}
#endif

vec4 shade() {
    vec4 sum = row_sum(), upper = floor((sum + 0.5) / 256.0);
    return high > 0.5 ? upper : sum - 256.0 * upper;
}
