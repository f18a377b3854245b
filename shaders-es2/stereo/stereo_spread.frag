// The nearest trusted disparity on the left and on the right of each pixel, or 0 while none is
// known. Each pass looks four times as far as the one before.
#include "lib/numbers.glsl"
#include "stereo/stereo_checked.glsl"

uniform float stride;

vec2 nearest(float dx) {
    return txe_decode16(txe_bytes(src, src_size, txe_here + vec2(dx, 0.0)));
}

vec4 shade() {
#if FIRST
    verdict own = checked(txe_here - 0.5);
    return txe_encode16(vec2(own.trusted ? own.disparity : 0.0));
#else
    vec2 found = nearest(0.0);
    for (int i = 1; i < 4; i++) {
        float dx = float(i) * stride;
        found += step(found, vec2(0.5)) * vec2(nearest(-dx).x, nearest(dx).y);
    }
    return txe_encode16(found);
#endif
}
