// From filled channels to an image with LANES pixels in a texel.
#include "lib/numbers.glsl"
#include "math/fill_value.glsl"

uniform sampler2D green, blue;

float in_lane(float lane) {
    return value_at(src, vec2((txe_here.x - 0.5) * float(LANES) + lane + 0.5, txe_here.y)).x;
}

vec4 shade() {
#if LANES == 4
    return vec4(in_lane(0.0), in_lane(1.0), in_lane(2.0), in_lane(3.0));
#elif LANES == 2
    return txe_encode16(txe_round(vec2(in_lane(0.0), in_lane(1.0))));
#else
    return vec4(in_lane(0.0), value_at(green, txe_here).x, value_at(blue, txe_here).x, 255.0);
#endif
}
