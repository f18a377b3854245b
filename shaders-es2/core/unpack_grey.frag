// From interleaved bytes to grey: the luma of YUYV or UYVY, or a weighted sum of R, G and B.
#pragma fp16_safe
#include "lib/layout.glsl"

uniform vec3 weights;

vec2 texel(float index) {
    return vec2((txe_here.x - 0.5) * float(PIXEL_BYTES) + index + 0.5, txe_here.y);
}

vec4 shade() {
#if PIXEL_BYTES == 2
    vec4 a = txe_levels(src, src_size, texel(0.0)), b = txe_levels(src, src_size, texel(1.0));
    return vec4(a[FIRST], a[FIRST + 2], b[FIRST], b[FIRST + 2]);
#else
    vec4 a = txe_bytes(src, src_size, texel(0.0)), b = txe_bytes(src, src_size, texel(1.0));
    vec4 c = txe_bytes(src, src_size, texel(2.0));
#if PIXEL_BYTES == 4
    mat4 pixels = mat4(a, b, c, txe_bytes(src, src_size, texel(3.0)));
#else
    mat4 pixels = mat4(a, vec4(a.w, b.xyz), vec4(b.zw, c.xy), c.yzwx);
#endif
    return vec4(dot(components(pixels[0]), weights), dot(components(pixels[1]), weights),
                dot(components(pixels[2]), weights), dot(components(pixels[3]), weights));
#endif
}
