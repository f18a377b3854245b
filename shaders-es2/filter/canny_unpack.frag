// From one bit a pixel, lowest first, to a grey mask. The bytes of `src` are packed as grey is.

vec4 shade() {
    float index = floor(txe_here.x * 0.5);
    float bits = txe_grey(src, src_size, vec2(index, txe_here.y - 0.5)) + 0.5;
    bits *= txe_here.x - 2.0 * index > 1.0 ? 1.0 / 16.0 : 1.0;
    return step(0.5, fract(bits / vec4(2.0, 4.0, 8.0, 16.0))) * 255.0;
}
