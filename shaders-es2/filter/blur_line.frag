// A symmetric kernel along one axis, where each tap is a whole texel.
#pragma fp16_safe
#include "lib/near.glsl"

uniform float weights[RADIUS + 1]; // By distance.

vec4 shade() {
    const vec2 along = vec2(1 - TXE_COLUMNS_ONLY, TXE_COLUMNS_ONLY);
    vec4 sum = txe_near_sample(txe_here) * weights[0];
    vec2 before = txe_here, after = txe_here;
    for (int i = 1; i <= RADIUS; i++) {
        before -= along;
        after += along;
        sum += (txe_near_sample(before) + txe_near_sample(after)) * weights[i];
    }
    return sum * TXE_SAMPLE_TO_LEVEL + TXE_NUDGE;
}
