// ROWS x TEXELS fetches, the first of them `start` away. For packed grey, each row of the kernel
// is padded with zeros to TEXELS + 1 vectors, so that each fetch feeds all four results.
#include "lib/near.glsl"

// What four pixels add to four results, given the eight weights that span their distances.
vec4 spread(vec4 texel, vec4 low, vec4 high) {
    return texel.x * vec4(high.x, low.wzy) + texel.y * vec4(high.yx, low.wz) +
           texel.z * vec4(high.zyx, low.w) + texel.w * high.wzyx;
}

uniform vec2 start;
uniform float offset;

#if TXE_LANES == 4
uniform vec4 weights[ROWS * (TEXELS + 1)];
#else
uniform float weights[ROWS * TEXELS];
#endif

vec4 shade() {
    vec4 sum = vec4(offset + TXE_NUDGE);
    vec2 at = txe_here + start;
    for (int j = 0; j < ROWS; j++) {
        for (int i = 0; i < TEXELS; i++) {
            vec4 texel = txe_near(at);
#if TXE_LANES == 4
            sum += spread(texel, weights[j * (TEXELS + 1) + i], weights[j * (TEXELS + 1) + i + 1]);
#else
            sum += texel * weights[j * TEXELS + i];
#endif
            at.x += 1.0;
        }
        at += vec2(-TEXELS, 1);
    }
    return sum;
}
