// Texel (i, j) holds whether any pixel is set in stretch j, from 4 i - SPAN to 4 i - 1 across. `src`
// is hough_windows.frag's, and here too the outermost texels are empty.

vec4 shade() {
    vec2 at = (txe_here - 0.5) * vec2(4, STEPS) + vec2(4 - SPAN, 0) + 0.5;
    vec4 set = vec4(0.0);
    for (int i = 0; i < SPAN / 4; i++) {
        for (int j = 0; j < STEPS; j++) {
            set += txe_sample(src, src_size, at);
            at.y += 1.0;
        }
        at += vec2(4, -STEPS);
    }
    return vec4(dot(set, vec4(255.0)));
}
