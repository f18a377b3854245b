// A kernel along a row of packed grey: each fetch feeds all four results.
#pragma fp16_safe
#include "lib/near.glsl"

// The kernel, padded with zeros: weights[TEXELS + 1].x belongs to the centre.
uniform vec4 weights[2 * TEXELS + 2];

vec4 shade() {
    vec4 sum = vec4(0.0);
    vec2 at = txe_here - vec2(TEXELS, 0);
    for (int i = 0; i <= 2 * TEXELS; i++) {
        vec4 texel = txe_near(at), low = weights[i], high = weights[i + 1];
        sum += texel.x * vec4(high.x, low.wzy) + texel.y * vec4(high.yx, low.wz) +
               texel.z * vec4(high.zyx, low.w) + texel.w * high.wzyx;
        at.x += 1.0;
    }
    return sum + TXE_NUDGE;
}
