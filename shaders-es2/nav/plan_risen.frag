// Whether any cell of a block has just risen.
vec4 shade() {
    vec2 first = (txe_here - 0.5) * float(BLOCK) + 0.5;
    float risen = 0.0;
    for (int y = 0; y < BLOCK; y++)
        for (int x = 0; x < BLOCK; x++)
            risen += txe_sample(src, src_size, first + vec2(x, y)).w;
    return vec4(255.0 * risen);
}
