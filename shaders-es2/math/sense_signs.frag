// From a bit for each pixel to a texel for each two, which holds 255 where the sign is negative.

vec4 shade() {
    float byte_index = floor(txe_here.x * 0.25);
    float byte_value = txe_round(txe_grey(src, src_size, vec2(byte_index, txe_here.y - 0.5)));
    float shift = txe_pick(vec4(1.0, 0.25, 0.0625, 0.015625), txe_here.x - 0.5 - 4.0 * byte_index);
    return vec4(step(0.5, fract(byte_value * shift * vec2(0.5, 0.25))) * 255.0, 0.0, 0.0);
}
