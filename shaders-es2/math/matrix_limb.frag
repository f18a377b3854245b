// One digit of an integer, from -128 to 128; or with a base of 0, that digit and all above it.
#include "math/matrix_element.glsl"

uniform float shift; // 1 over the digit's place.
uniform float base;

vec4 shade() {
    float shifted = decode_element(txe_sample(src, src_size, txe_here)) * shift;
    return encode_element(txe_round(shifted) - base * txe_round(shifted * (1.0 / 256.0)));
}
