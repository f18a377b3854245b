// A plane holds two pixels in a texel, as levels from mid-grey in steps of 1/16. An image of
// measurements has steps of 1. Both store 0 as 32768.
#include "lib/numbers.glsl"

#define STEPS 16.0
#define ZERO 32768.0
#define MID_GREY 128.0

uniform sampler2D signs;

// What txe_levels is off by comes to less than a step, and it saves rounding every byte.
#ifdef EXACT
#define FETCH txe_bytes
#define TO_BYTES 1.0
#else
#define FETCH txe_unscaled
#define TO_BYTES TXE_SAMPLE_TO_LEVEL
#endif

// Every plane has the size of `size`.
vec2 stored_at(sampler2D plane, vec4 size, vec2 at) {
    return txe_decode16(FETCH(plane, size, at)) * TO_BYTES;
}

vec2 levels_at(sampler2D plane, vec4 size, vec2 at) {
    return stored_at(plane, size, at) * (1.0 / STEPS) - ZERO / STEPS;
}

vec2 signs_at(vec4 size, vec2 at) {
    return txe_sample(signs, size, at).xy * -2.0 + 1.0;
}

// This fragment's two pixels of a grey image.
vec2 grey_pair(sampler2D image, vec4 size) {
    vec4 four = txe_bytes(image, size, vec2(txe_here.x * 0.5, txe_here.y));
    return fract(txe_here.x * 0.5) < 0.5 ? four.xy : four.zw;
}

vec4 store_steps(vec2 steps) {
    return txe_encode16(clamp(floor(steps + (ZERO + 0.5)), 0.0, 65535.0));
}

// Ready for the transform: within 0 to 255, and times the signs.
vec4 store_signed(vec2 levels) {
    return store_steps(clamp(levels, -MID_GREY, 255.0 - MID_GREY) * STEPS *
                       signs_at(dst_size, txe_here));
}
