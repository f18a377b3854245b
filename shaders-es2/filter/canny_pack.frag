// Packs what canny_peaks makes into the cells of hysteresis.h. Of a cell's four texels, two hold
// the weak bits of 64 pixels and two their strong bits.

vec4 shade() {
    float pair = floor(txe_here.x * 0.5), cell = floor(txe_here.x * 0.25);
    vec2 weights = pair == 2.0 * cell ? vec2(1.0, -1.0) : vec2(0.0, 1.0);
    vec2 at = vec2(16.0 * cell + 8.0 * (txe_here.x - 0.5 - 2.0 * pair) + 0.5, txe_here.y);
    float nibbles[8];
    for (int i = 0; i < 8; i++) {
        nibbles[i] = at.x < src_size.x ? dot(txe_levels(src, src_size, at).rg, weights) : 0.0;
        at.x += 1.0;
    }
    return vec4(nibbles[0], nibbles[2], nibbles[4], nibbles[6]) +
           vec4(nibbles[1], nibbles[3], nibbles[5], nibbles[7]) * 16.0;
}
