// Adds up the slices that matrix_dot.frag left side by side.
#include "math/matrix_element.glsl"
#include "math/matrix_loop.glsl"

uniform int slices;
uniform vec2 stride;

vec4 shade() {
    float sum = 0.0;
    vec2 at = txe_here;
    REPEAT(slices) {
        sum += decode_element(txe_sample(src, src_size, at));
        at += stride;
    }
    return encode_element(sum);
}
