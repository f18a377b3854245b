// A weighted median of disparities along a line. Pixels of like colour count for more, which
// moves the edges of objects onto the edges in the picture.
#include "lib/numbers.glsl"
#include "stereo/stereo_contrast.glsl"

#define TAPS (2 * RADIUS + 1)

uniform sampler2D guide;
uniform vec2 stride;

vec4 shade() {
    vec4 centre = txe_bytes(guide, src_size, txe_here);
    float values[TAPS], weights[TAPS], total = 0.0;
    vec2 at = txe_here - float(RADIUS) * stride;
    for (int i = 0; i < TAPS; i++) {
        vec2 tap = txe_decode16(txe_bytes(src, src_size, at));
        values[i] = tap.x;
#if GUIDED
        float likeness = max(48.0 - contrast(centre, txe_bytes(guide, src_size, at)), 8.0);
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
    return txe_encode16(vec2(median, txe_decode16(txe_bytes(src, src_size, txe_here)).y));
}
