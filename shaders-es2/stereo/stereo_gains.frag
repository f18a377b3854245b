// For each camera, 256 times the gain that makes it as bright as the brighter one.
#include "lib/numbers.glsl"

vec4 shade() {
    vec2 sums = vec2(1.0);
    for (int i = 0; i < PARTS * PARTS; i++) {
        float row = floor(float(i) / float(PARTS));
        vec2 at = vec2(float(i) - float(PARTS) * row, row) + 0.5;
        sums += txe_decode16(txe_bytes(src, src_size, at));
    }
    return txe_encode16(txe_round(256.0 * clamp(sums.yx / sums, 1.0, 4.0)));
}
