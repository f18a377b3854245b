// Adds the integers of `src` to a total of two 16-bit halves, the high one offset by 2^15. A total
// of 2^30 or more in size is an overflow, and is stored as the least, so that it stays one.
#include "lib/numbers.glsl"
#include "math/matrix_element.glsl"

uniform sampler2D total;
uniform float weight; // Of the total so far.
uniform bool last;    // The result is an element.

vec4 shade() {
    const vec2 offset = vec2(0.0, 32768.0);
    vec2 before = (txe_decode16(txe_bytes(total, src_size, txe_here)) - offset) * weight;
    float term = decode_element(txe_sample(src, src_size, txe_here));

    vec2 lows = vec2(before.x, term), carries = floor(lows * (1.0 / 65536.0));
    lows -= carries * 65536.0;
    float carry = step(65536.0, lows.x + lows.y);
    vec2 sum = vec2(lows.x + lows.y - carry * 65536.0, before.y + carries.x + carries.y + carry);

    float whole = sum.y * 65536.0 + sum.x;
    if (last)
        return encode_element(fits_24_bits(whole) ? whole : OVERFLOW);
    return abs(sum.y) < 16384.0 && is_number(term) ? txe_encode16(sum + offset) : vec4(0.0);
}
