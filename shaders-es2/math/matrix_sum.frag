#include "math/matrix_element.glsl"

uniform sampler2D other;
uniform vec2 weights;
uniform bool integers;

vec4 shade() {
    float sum = weights.x * decode_element(txe_sample(src, src_size, txe_here)) +
                weights.y * decode_element(txe_sample(other, src_size, txe_here));
    return encode_element(!integers || fits_24_bits(sum) ? sum : OVERFLOW);
}
