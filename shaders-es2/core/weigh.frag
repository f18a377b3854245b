// Four grey pixels, each a weighted sum of R, G and B over a block of colour pixels.
#pragma fp16_safe

uniform vec4 weights; // The last is added.

float weigh(float x) {
    vec2 corner = vec2(x * float(BLOCK_X), (txe_here.y - 0.5) * float(BLOCK_Y)) + 0.5;
    vec3 sum = vec3(0.0);
    for (int dy = 0; dy < BLOCK_Y; dy++)
        for (int dx = 0; dx < BLOCK_X; dx++)
            sum += txe_bytes(src, src_size, corner + vec2(dx, dy)).rgb;
    return dot(sum / float(BLOCK_X * BLOCK_Y), weights.rgb) + weights.a;
}

vec4 shade() {
    float x = (txe_here.x - 0.5) * 4.0;
    return vec4(weigh(x), weigh(x + 1.0), weigh(x + 2.0), weigh(x + 3.0));
}
