// The luma of both guides, each summed over 8x8 points of this fragment's part of the picture.
#include "lib/numbers.glsl"

uniform sampler2D right;

vec4 shade() {
    vec2 sums = vec2(0.0);
    for (int i = 0; i < 64; i++) {
        float row = floor(float(i) / 8.0);
        vec2 point = (txe_here - 0.5) * 8.0 + vec2(float(i) - 8.0 * row, row);
        vec2 at = floor(point * src_size.xy / float(8 * PARTS)) + 0.5;
        sums += vec2(txe_bytes(src, src_size, at).a, txe_bytes(right, src_size, at).a);
    }
    return txe_encode16(sums);
}
