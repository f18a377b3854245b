// Replaces each level by its entry among 16 by 16 texels, which have a table in each lane.
#pragma fp16_safe

uniform sampler2D tables;

vec4 entry(float x, float y) {
    return texture2D(tables, vec2(x, y));
}

vec4 shade() {
    vec4 sixteenths = txe_sample(src, src_size, txe_here) * (255.0 / 16.0) + 0.5 / 16.0;
    vec4 row = floor(sixteenths);
    vec4 x = sixteenths - row, y = (row + 0.5) / 16.0;
    return 255.0 * vec4(entry(x.r, y.r).r, entry(x.g, y.g).g, entry(x.b, y.b).b, entry(x.a, y.a).a);
}
