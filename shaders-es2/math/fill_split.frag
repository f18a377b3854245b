// One channel of a grey, 16-bit or colour image, with 0 where it is unknown.
#include "lib/numbers.glsl"
#include "math/fill_value.glsl"

uniform sampler2D mask;
uniform vec4 mask_size;
uniform float channel;

vec4 shade() {
    float x = txe_here.x / float(TXE_LANES);
    float lane = floor(fract(x) * float(TXE_LANES));
    vec4 bytes = txe_bytes(src, src_size, vec2(x, txe_here.y));
#if TXE_LANES == 2
    bytes.xy = txe_decode16(bytes);
#endif
    float value = txe_pick(bytes, lane + channel);
#if MASKED
    float known = step(0.5, txe_grey(mask, mask_size, txe_here - 0.5));
#else
    float known = step(0.5, TXE_LANES == 1 ? bytes.r + bytes.g + bytes.b : value);
#endif
    return store_value(value * known, known);
}
