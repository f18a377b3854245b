// A symmetric kernel along one axis, where each tap is a whole texel.
#pragma fp16_safe
#include "lib/near.glsl"

uniform float centre_weight;

#if TXE_LINEAR && !TXE_RIM
#define TAPS ((RADIUS + 1) / 2)
uniform vec2 pairs[TAPS]; // One filtered fetch covers two taps: its distance, and their weight.
#else
#define TAPS RADIUS
uniform float weights[TAPS];
#endif

vec4 shade() {
    const vec2 along = vec2(1 - TXE_COLUMNS_ONLY, TXE_COLUMNS_ONLY);
    vec4 sum = txe_near(txe_here) * centre_weight;
    vec2 before = txe_here, after = txe_here;
    for (int i = 0; i < TAPS; i++) {
#if TXE_LINEAR && !TXE_RIM
        vec2 offset = along * pairs[i].x;
        sum += (txe_near(txe_here - offset) + txe_near(txe_here + offset)) * pairs[i].y;
#else
        before -= along;
        after += along;
        sum += (txe_near(before) + txe_near(after)) * weights[i];
#endif
    }
    return sum + TXE_NUDGE;
}
