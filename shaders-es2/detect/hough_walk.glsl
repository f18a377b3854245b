// Walking through `src`, the windows of hough_windows.frag, a row at each step. The steps come in
// stretches, so that the empty ones can be skipped.
#include "detect/hough_angle.glsl"

uniform sampler2D busy; // See hough_busy.frag.
uniform vec4 busy_size;
uniform float pixels; // That are looked at in each step.

// False only if no pixel is set from offset + slope * step onwards, in the stretch from `along`.
// The texel that is fetched reaches at least 4.4 pixels to each side of the middle step's.
bool is_busy(float offset, float slope, float along) {
    float middle = offset + slope * (along + float(STEPS - 1) / 2.0);
    return txe_sample(busy, busy_size, vec2((middle + pixels + 7.6) / 4.0, along / float(STEPS) + 0.5)).x > 0.5;
}

// 1 for each of the four pixels from `across` onwards that is set.
vec4 window(float across, float along) {
    return texture2D(src, vec2(across, along) * src_size.zw + vec2(4.5, 0.5) * src_size.zw);
}

#define saturate(x) clamp(x, 0.0, 1.0)
