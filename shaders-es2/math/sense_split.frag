// One channel of a grey or colour image as a plane, times the signs.
#include "math/sense_plane.glsl"

uniform float channel;

vec4 shade() {
#if TXE_LANES == 4
    vec2 levels = grey_pair(src, src_size);
#else
    vec2 right = vec2(2.0 * txe_here.x + 0.5, txe_here.y);
    vec2 levels = vec2(txe_pick(txe_bytes(src, src_size, right - vec2(1.0, 0.0)), channel),
                       txe_pick(txe_bytes(src, src_size, right), channel));
#endif
    return store_signed(levels - MID_GREY);
}
