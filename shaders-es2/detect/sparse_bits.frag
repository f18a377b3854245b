// 32 pixels of a grey image become a bit each. Bits past the image's width hold anything.
#pragma fp16_safe

float nibble(float column) {
    vec4 texel = txe_sample(src, src_size, vec2(column, txe_here.y));
    return dot(step(0.5 / 255.0, texel), vec4(1.0, 2.0, 4.0, 8.0));
}

float pair(float column) {
    return nibble(column) + 16.0 * nibble(column + 1.0);
}

vec4 shade() {
    float first = txe_here.x * 8.0 - 3.5;
    return vec4(pair(first), pair(first + 2.0), pair(first + 4.0), pair(first + 6.0));
}
