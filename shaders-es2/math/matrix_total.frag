// Adds the integers of `src` to a 32-bit total, which is stored with an offset of 2^31. A total of
// 2^30 or more in size is an overflow, and is stored as the least, so that it stays one.
#include "lib/numbers.glsl"
#include "math/matrix_element.glsl"

uniform sampler2D total;
uniform float weight; // Of the total so far: 0, 1 or 256.
uniform bool last;    // The result is an element.

vec4 shade() {
    vec4 bytes = txe_bytes(total, src_size, txe_here) - vec4(0.0, 0.0, 0.0, 128.0);
    // In halves of 16 bits. Compilers reorder sums, so these are exact in any order.
    vec2 halves = txe_decode16(bytes) * weight;
    if (weight > 1.0)
        halves = vec2(bytes.x * 256.0, halves.y + bytes.y);
    float term = decode_element(txe_sample(src, src_size, txe_here));
    float carry = (halves.x + term) * (1.0 / 65536.0);
    halves = vec2(fract(carry) * 65536.0, halves.y + floor(carry));

    float whole = halves.y * 65536.0 + halves.x;
    if (last)
        return encode_element(fits_24_bits(whole) ? whole : OVERFLOW);
    bool fits = abs(halves.y) < 16384.0 && is_number(term);
    return fits ? txe_encode16(halves + vec2(0.0, 32768.0)) : vec4(0.0);
}
