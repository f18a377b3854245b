// The sum down SIZE rows, about the middle one of each 2 SLIDE + 1. Even rows of the target get its
// low byte, and odd rows its high byte.
#include "lib/near.glsl"
#include "filter/box_byte.glsl"

// Unrolled, the rim's border logic would need more registers than vc4 has.
#if TXE_RIM && UNIFORM_LOOPS
uniform int rows;
#else
const int rows = SIZE;
#endif

vec4 shade() {
    float anchor = floor(txe_here.y * 0.5);
    vec2 at = vec2(txe_here.x, anchor * float(2 * SLIDE + 1) + float(SLIDE - SIZE / 2) + 0.5);
    vec4 sum = vec4(0.0);
    for (int j = 0; j < rows; j++) {
        sum += txe_near_sample(at);
        at.y += 1.0;
    }
    return byte_of(sum * TXE_SAMPLE_TO_LEVEL, txe_here.y > 2.0 * anchor + 1.0);
}
