// A kernel that spans the pixels from LEFT to RIGHT, and ROWS rows starting with TOP.
#include "lib/near.glsl"
#include "filter/shifted.glsl"

uniform float offset;

// For each texel of each row, the weights of the taps that end in it: see convolve.c.
#if TXE_LANES == 4
uniform vec4 weights[ROWS * TEXELS];
#define WEIGHT(texel, back) weights[texel][back]
#else
uniform float weights[ROWS * TEXELS];
#define WEIGHT(texel, back) weights[texel]
#endif

// Unrolled, a long row or the rim's border logic would need more registers than vc4 has.
#if UNIFORM_LOOPS && (TXE_RIM || TEXELS > 15)
uniform int texels;
#else
const int texels = TEXELS;
#endif

vec4 shade() {
    const int first = -((TXE_LANES - 1 - LEFT) / TXE_LANES);
    vec4 sum = vec4(0.0);
    vec2 at = txe_here + vec2(first, TOP);
    for (int j = 0; j < ROWS; j++) {
        vec4 before = vec4(0.0);
        for (int i = 0; i < texels; i++) {
            vec4 texel = txe_near_sample(at);
            for (int back = 0; back < TXE_LANES; back++) {
                int dx = TXE_LANES * (first + i) - back;
                if (dx >= LEFT && dx <= RIGHT)
                    sum += shifted(before, texel, 4 - back) * WEIGHT(j * TEXELS + i, back);
            }
            before = texel;
            at.x += 1.0;
        }
        at += vec2(-TEXELS, 1);
    }
    return clamp(sum * TXE_SAMPLE_TO_LEVEL + (offset + TXE_NUDGE), 0.0, 255.0);
}
