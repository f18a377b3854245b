// Looks up each pixel's source. A table's entry is a texel's number in two bytes, then a lane;
// the table across has a row for each of our lanes.
#pragma fp16_safe

uniform sampler2D across, down;
uniform vec4 across_size, down_size;

// The source texel's centre, and the lane.
vec2 entry(sampler2D table, vec4 size, vec2 at) {
    vec4 bytes = txe_sample(table, size, at) * 255.0;
#if !TXE_EXACT_TEXELS
    bytes = txe_round(bytes);
#endif
    return vec2(bytes.x + 256.0 * bytes.y + 0.5, bytes.z);
}

vec4 shade() {
    float y = entry(down, down_size, vec2(txe_here.y, 0.5)).x;
    vec4 result;
    for (int i = 0; i < TXE_LANES; i++) {
        vec2 x = entry(across, across_size, vec2(txe_here.x, float(i) + 0.5));
        vec4 texel = txe_levels(src, src_size, vec2(x.x, y));
#if TXE_LANES == 4
        result[i] = x.y < 0.5 ? texel.x : x.y < 1.5 ? texel.y : x.y < 2.5 ? texel.z : texel.w;
#else
        result = texel;
#endif
    }
    return result;
}
