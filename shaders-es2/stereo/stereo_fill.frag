// Gives each pixel of the full-size image a disparity and a confidence. What one camera cannot
// see lies behind its neighbour, so a doubtful pixel takes the farther of its two.
#include "lib/numbers.glsl"
#include "stereo/stereo_checked.glsl"

uniform float scale;

vec4 shade() {
    vec2 pixel = floor(txe_here / scale);
    verdict own = checked(pixel);
    vec2 beside = txe_decode16(txe_bytes(src, src_size, pixel + 0.5));
    // Near the left edge it is the frame that hides the pixel, and not something nearer.
    bool from_right = beside.x == 0.0 || 256.0 * pixel.x < beside.y;
    float filled = from_right ? beside.y : beside.y == 0.0 ? beside.x : min(beside.x, beside.y);
    return txe_encode16(vec2(scale * (filled > 0.0 ? filled : own.disparity), own.confidence));
}
