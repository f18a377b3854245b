// Walking through `src`, the windows of hough_windows.frag, a row at each step. The steps come in
// stretches, so that those outside the image can be skipped.
#include "detect/hough_angle.glsl"

#define STEPS 8

// Whether `pixels` from offset + slope * step onwards meet the image in the stretch from `along`.
bool meets_image(float offset, float slope, float along, float pixels) {
    float middle = (src_size.x - pixels) * 0.5 - 2.0;
    float reach = middle + pixels + 1.0 + abs(slope) * float(STEPS / 2);
    return along < src_size.y - 1.0 &&
           abs(offset + slope * (along + float(STEPS / 2)) - middle) < reach;
}

// 1 for each of the four pixels from `across` onwards that is set.
vec4 window(float across, float along) {
    return texture2D(src, vec2(across, along) * src_size.zw + vec2(4.5, 0.5) * src_size.zw);
}

#define saturate(x) clamp(x, 0.0, 1.0)
