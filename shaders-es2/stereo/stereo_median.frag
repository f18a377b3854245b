// A median of disparities along a line. If it is GUIDED, pixels of like colour count for more,
// which moves the edges of objects onto the edges in the picture. Otherwise it ends with the mean
// of the values near the median, which turns the stairs on a slanted surface into a slope.
#include "lib/numbers.glsl"
#include "stereo/stereo_contrast.glsl"

#define TAPS (2 * RADIUS + 1)

uniform sampler2D guide;
uniform vec2 stride;

const float SAME_SURFACE = 280.0; // A little over one disparity.

vec4 shade() {
    vec4 centre = txe_bytes(guide, src_size, txe_here);
    float values[TAPS], weights[TAPS], total = 0.0;
    vec2 at = txe_here - float(RADIUS) * stride;
    for (int i = 0; i < TAPS; i++) {
        vec2 tap = txe_decode16(txe_bytes(src, src_size, at));
        values[i] = tap.x;
#if GUIDED
        float likeness = max(64.0 - contrast(centre, txe_bytes(guide, src_size, at)), 8.0);
        weights[i] = likeness * likeness * (tap.y > 0.0 ? 5.0 : 3.0);
#else
        weights[i] = 1.0;
#endif
        total += weights[i];
        at += stride;
    }
    float median = 65535.0;
    for (int i = 0; i < TAPS; i++) {
        float up_to = 0.0;
        for (int j = 0; j < TAPS; j++)
            up_to += values[j] <= values[i] ? weights[j] : 0.0;
        median = 2.0 * up_to >= total ? min(median, values[i]) : median;
    }
#if !GUIDED
    vec2 sum_and_count = vec2(0.0);
    for (int i = 0; i < TAPS; i++) {
        float offset = values[i] - median;
        sum_and_count += abs(offset) <= SAME_SURFACE ? vec2(offset, 1.0) : vec2(0.0);
    }
    median += txe_round(sum_and_count.x / sum_and_count.y + 1.0 / 32.0);
#endif
    return txe_encode16(vec2(median, txe_decode16(txe_bytes(src, src_size, txe_here)).y));
}
