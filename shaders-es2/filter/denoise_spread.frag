// The mean weight over the square that starts here: each pair of patches then speaks for all of
// its pixels, and not only for its centre.
#include "filter/denoise_window.glsl"

vec4 shade() {
    vec4 columns[WINDOW_TEXELS];
    for (int i = 0; i < WINDOW_TEXELS; i++) {
        vec2 at = (txe_here + vec2(i, 0)) * src_size.zw;
        columns[i] = vec4(0.0);
        for (int j = 0; j <= 2 * RADIUS; j++) {
            vec4 roots = texture2D(src, at);
            columns[i] += roots * roots;
            at.y += src_size.w;
        }
    }
    return sqrt(max(window_sums(columns), 0.0)) * (255.0 / float(2 * RADIUS + 1));
}
