// A kernel along a row of packed grey: each fetch feeds all four results.
#pragma fp16_safe
#include "lib/near.glsl"

#define TEXELS ((RADIUS + 3) / 4)

// The kernel, padded with zeros: weights[TEXELS + 1].x belongs to the centre.
uniform vec4 weights[2 * TEXELS + 2];

// Where the loop is unrolled, this lets the compiler drop the products with the padding.
#if RADIUS <= 20 && !TXE_RIM
#define WEIGHTS(i) (weights[i] * step(abs(float(4 * (i - TEXELS - 1)) + txe_lane), vec4(RADIUS)))
#else
#define WEIGHTS(i) weights[i]
#endif

vec4 shade() {
    vec4 sum = vec4(0.0);
    vec2 at = txe_here - vec2(TEXELS, 0);
    for (int i = 0; i <= 2 * TEXELS; i++) {
        vec4 texel = txe_near_sample(at), low = WEIGHTS(i), high = WEIGHTS(i + 1);
        sum += texel.x * vec4(high.x, low.wzy);
        sum += texel.y * vec4(high.yx, low.wz);
        sum += texel.z * vec4(high.zyx, low.w);
        sum += texel.w * high.wzyx;
        at.x += 1.0;
    }
    return sum * TXE_SAMPLE_TO_LEVEL + TXE_NUDGE;
}
