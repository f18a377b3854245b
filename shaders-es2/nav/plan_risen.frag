// Whether any cell of a tile rose in the round that has just ended.

uniform vec2 first_corner;

vec4 shade() {
    vec2 at = first_corner + (txe_here - 0.5) * float(TILE) + 0.5;
    float marks = 0.0;
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            marks += txe_sample(src, src_size, at).a;
            at.x += 1.0;
        }
        at += vec2(-TILE, 1);
    }
    return vec4(255.0 * marks);
}
