// Stores a product's sum, on top of what the pass before it left in `src`.
#include "math/matrix_element.glsl"

uniform bool adds;

vec4 store_sum(float sum) {
    float before = decode_element(txe_sample(src, src_size, txe_here));
    return encode_element(adds && is_number(sum) ? before + sum : sum);
}
