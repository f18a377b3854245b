// Moves each pixel by the shift that a map holds for it.
#include "lib/numbers.glsl"
#include "filter/bilinear.glsl"

uniform sampler2D shifts0;
#if TXE_LANES == 4
uniform sampler2D shifts1, shifts2, shifts3;
#endif
uniform float shift_step;

const float UNSEEN = 0.0, NO_SHIFT = 32768.0, FAR_OUTSIDE = 1e5;

vec2 shift_in(sampler2D shifts) {
    vec2 code = txe_decode16(txe_bytes(shifts, dst_size, txe_here));
    vec2 shift = (code - NO_SHIFT) * shift_step;
    return vec2(shift.x, code.y == UNSEEN ? FAR_OUTSIDE : shift.y);
}

vec4 shade() {
    vec2 a = shift_in(shifts0);
#if TXE_LANES == 4
    vec2 b = shift_in(shifts1), c = shift_in(shifts2), d = shift_in(shifts3);
#else
    vec2 b = a, c = a, d = a;
#endif
    return bilinear(txe_lane_x() + vec4(a.x, b.x, c.x, d.x),
                    txe_here.y - 0.5 + vec4(a.y, b.y, c.y, d.y));
}
