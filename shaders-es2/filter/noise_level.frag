// Measures the noise in one channel of a patch of 8 by ROWS pixels. The second difference both
// ways cancels smooth shading and edges along the axes, and leaves the noise (Immerkaer's mask).
//
// The result is two 16-bit numbers: GAIN times the mean size of that difference, and the count
// of pixels at 0 or 255, where the noise is cut off.
#include "lib/numbers.glsl"

uniform float patches_down; // The target has this many rows for each channel.
uniform float rows;         // ROWS again, since vc4 has no registers for the unrolled loop.

vec4 four_pixels(vec2 first, float channel) {
#if TXE_LANES == 4
    return txe_bytes(src, src_size, first * vec2(0.25, 1.0) + 0.5);
#else
    vec4 pixels;
    for (int i = 0; i < 4; i++)
        pixels[i] = txe_pick(txe_levels(src, src_size, first + vec2(i, 0) + 0.5), channel);
    return txe_round(pixels);
#endif
}

vec4 shade() {
    float channel = floor(txe_here.y / patches_down);
    vec2 corner = (txe_here - 0.5 - vec2(0.0, channel * patches_down)) * vec2(8, ROWS);
    vec3 sum = vec3(0.0);
    vec3 left_above = sum, left_middle = sum, right_above = sum, right_middle = sum;
    vec4 clipped = vec4(0.0);
#if UNIFORM_LOOPS
    for (int row = 0; row < int(rows); row++) {
#else
    for (int row = 0; row < ROWS; row++) {
#endif
        vec4 a = four_pixels(corner + vec2(0, row), channel);
        vec4 b = four_pixels(corner + vec2(4, row), channel);
        clipped += step(127.0, abs(a - 127.5)) + step(127.0, abs(b - 127.5));
        vec3 left = a.xyz - 2.0 * a.yzw + vec3(a.zw, b.x);
        vec3 right = vec3(a.w, b.xy) - 2.0 * b.xyz + b.yzw;
        if (row >= 2)
            sum += abs(left_above - 2.0 * left_middle + left) +
                   abs(right_above - 2.0 * right_middle + right);
        left_above = left_middle;
        left_middle = left;
        right_above = right_middle;
        right_middle = right;
    }
    float mean = dot(sum, vec3(1.0)) / float(6 * (ROWS - 2));
    return txe_encode16(vec2(txe_round(mean * float(GAIN)), dot(clipped, vec4(1.0))));
}
