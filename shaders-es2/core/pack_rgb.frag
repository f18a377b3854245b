// From grey or colour to three or four bytes for each pixel, in any order.
#pragma fp16_safe
#include "lib/layout.glsl"

vec4 bytes_of(float x) {
#if TXE_LANES == 4
    vec4 colour = vec4(vec3(txe_grey(src, src_size, vec2(x, txe_here.y - 0.5))), 255.0);
#else
    vec4 colour = txe_levels(src, src_size, vec2(x + 0.5, txe_here.y));
#endif
    vec4 bytes = vec4(255.0);
    bytes[FIRST] = colour.r;
    bytes[SECOND] = colour.g;
    bytes[THIRD] = colour.b;
#if ALPHA >= 0
    bytes[ALPHA] = colour.a;
#endif
    return bytes;
}

vec4 shade() {
#if PIXEL_BYTES == 4
    return bytes_of(txe_here.x - 0.5);
#else
    // Three texels hold four pixels.
    float group, place = place_in_group(3.0, group);
    vec4 a = bytes_of(group * 4.0 + place), b = bytes_of(group * 4.0 + place + 1.0);
    return place < 0.5 ? vec4(a.xyz, b.x) : place < 1.5 ? vec4(a.yz, b.xy) : vec4(a.z, b.xyz);
#endif
}
