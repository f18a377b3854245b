// From planes to a COLOUR image, or to a grey one of their mean. The grey one gets `carry` times
// the last projection's move added.
#include "math/sense_plane.glsl"

uniform sampler2D stepped, green, green_stepped, blue, blue_stepped;
uniform float carry;

vec2 carried(sampler2D plane, sampler2D before, vec2 at) {
    vec2 levels = levels_at(plane, src_size, at);
    return levels + carry * (levels - levels_at(before, src_size, at) * signs_at(src_size, at));
}

vec2 brightness_at(float x) {
    vec2 at = vec2(x, txe_here.y), sum = carried(src, stepped, at);
#if CHANNELS == 3
    sum += carried(green, green_stepped, at) + carried(blue, blue_stepped, at);
#endif
    return sum * (1.0 / float(CHANNELS)) + MID_GREY;
}

float level_here(sampler2D plane) {
    vec2 at = vec2(0.5 * txe_here.x, txe_here.y), levels = levels_at(plane, src_size, at);
    return (fract(at.x) < 0.5 ? levels.x : levels.y) + MID_GREY;
}

vec4 shade() {
#if COLOUR
    return vec4(level_here(src), level_here(green), level_here(blue), 255.0);
#else
    return vec4(brightness_at(2.0 * txe_here.x - 0.5), brightness_at(2.0 * txe_here.x + 0.5));
#endif
}
