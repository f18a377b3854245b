// The value of `src` at each of the places, as a 16-bit number.
#include "lib/numbers.glsl"

uniform sampler2D places;
uniform vec4 places_size;

vec4 shade() {
    vec2 pixel = txe_decode16(txe_bytes(places, places_size, txe_here));
#if TXE_LANES == 4
    return vec4(txe_grey(src, src_size, pixel), 0.0, 0.0, 0.0);
#else
    float column = floor(pixel.x * 0.5);
    vec4 texel = txe_levels(src, src_size, vec2(column, pixel.y) + 0.5);
    return pixel.x > 2.0 * column ? texel.zwzw : texel;
#endif
}
