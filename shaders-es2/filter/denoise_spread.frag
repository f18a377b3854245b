// The mean weight over the 3x3 square that starts here, so that a pair of patches speaks for more
// than its centres. It is divided by the offset's length, since near pixels are likelier to agree.
#include "filter/denoise_cell.glsl"

vec4 shade() {
    vec4 near = vec4(0.0), far = vec4(0.0);
    for (int row = 0; row < 3; row++) {
        vec4 first = txe_sample(src, src_size, txe_here + vec2(0, row));
        vec4 second = txe_sample(src, src_size, txe_here + vec2(1, row));
        near += first * first;
        far += second * second;
    }
    vec4 sums = near + vec4(near.yzw, far.x) + vec4(near.zw, far.xy);
    return 255.0 * sqrt(sums / (9.0 * length(offset_of(this_cell()))));
}
