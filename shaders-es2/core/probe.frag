// Red is set if arithmetic has fewer than 24 bits, green if texels arrive exact, and blue if
// linear filtering is exact too. A driver that draws nothing thus gets the plain methods.
#pragma fp16_safe

uniform float large; // 4096: a uniform, so that the compiler cannot do the sum.

bool all_within(vec4 a, vec4 b, float tolerance) {
    return all(lessThan(abs(a - b), vec4(tolerance)));
}

vec4 shade() {
    float odd = floor(large * (large - 1.0) + 2.0 * txe_here.x);
    bool wide = fract(odd * 0.5) == 0.5;

    vec4 top = txe_sample(src, src_size, txe_here) * 255.0;
    vec4 bottom = txe_sample(src, src_size, txe_here + vec2(0.0, 1.0)) * 255.0;
    bool exact_texels = all_within(top, txe_round(top), 0.001);

    float fraction = (4.0 * txe_here.x - 1.0) / 256.0;
    vec4 between = txe_sample(src, src_size, txe_here + vec2(0.0, fraction)) * 255.0;
    vec4 halfway = txe_sample(src, src_size, txe_here + vec2(0.0, 0.5)) * 255.0;
    bool exact_linear = all_within(between, mix(top, bottom, fraction), 0.01) &&
                        all_within(halfway, mix(top, bottom, 0.5), 0.01);

    return vec4(!wide, exact_texels, exact_linear, true) * 255.0;
}
