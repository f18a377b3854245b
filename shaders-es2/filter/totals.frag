// The totals of one block of BLOCK_X by BLOCK_Y texels. A block's texels are spread evenly over
// the image, so that neighbouring fragments fetch neighbouring texels.
//
// The target has a band of `blocks.y` rows for each channel, with the minimum, the maximum and
// the 16-bit count of pixels that are not 0. Bands of sums may follow: two 16-bit numbers, of ones
// and of 256s. No number passes 2048, up to which a 16-bit float is exact.
#pragma fp16_safe
#include "lib/numbers.glsl"

uniform vec2 blocks;

#if TXE_LANES == 4
#define CHANNELS 1.0
#else
#define CHANNELS 3.0
#endif

void carry(inout vec4 ones, inout vec4 high) {
    vec4 carried = floor(ones * (1.0 / 256.0));
    ones -= carried * 256.0;
    high += carried;
}

vec4 shade() {
    float band = floor(txe_here.y / blocks.y);
    bool sums = band > CHANNELS - 0.5;
    vec4 darkness = vec4(0.0), brightness = vec4(0.0), nonzero = vec4(0.0);
    vec4 ones = vec4(0.0), high = vec4(0.0);
    vec2 at = txe_here;
    for (int i = 0; i < BLOCK_X; i++) {
        vec4 x = (at.x - 0.5) * float(TXE_LANES) + (TXE_LANES == 4 ? txe_lane : vec4(0.0));
        vec4 columns_count = step(x, vec4(src_size.x - 1.0));
        at.y = txe_here.y - band * blocks.y;
        for (int j = 0; j < BLOCK_Y; j++) {
            vec4 counts = at.y < src_size.y ? columns_count : vec4(0.0);
            vec4 levels = txe_levels(src, src_size, at) * counts;
            if (sums) {
                ones += levels;
#if !TXE_HIGHP
                carry(ones, high);
#endif
            } else {
                darkness = max(darkness, 255.0 * counts - levels);
                brightness = max(brightness, levels);
                nonzero += clamp(2.0 * levels - 0.5, 0.0, 1.0);
            }
            at.y += blocks.y;
        }
        at.x += blocks.x;
    }
    ones = txe_round(ones);
    carry(ones, high);

    float channel = sums ? band - CHANNELS : band;
    vec4 lanes = TXE_LANES == 4 ? vec4(1.0) : vec4(equal(vec4(channel), txe_lane));
    if (sums)
        return txe_encode16(vec2(dot(ones, lanes), dot(high, lanes)));
    return vec4(255.0 - txe_largest(darkness * lanes), txe_largest(brightness * lanes),
                txe_encode16(vec2(dot(nonzero, lanes))).xy);
}
