// From three or four bytes for each pixel, in any order, to colour.
#pragma fp16_safe
#include "lib/layout.glsl"

vec4 shade() {
#if PIXEL_BYTES == 4
    vec4 bytes = txe_levels(src, src_size, txe_here);
#else
    // Four pixels lie in three texels.
    float group, place = place_in_group(4.0, group);
    vec2 at = vec2(group * 3.0 + max(place - 1.0, 0.0) + 0.5, txe_here.y);
    vec4 a = txe_levels(src, src_size, at), b = txe_levels(src, src_size, at + vec2(1.0, 0.0));
    vec4 bytes = place < 0.5 ? a : place < 1.5 ? vec4(a.w, b.xyz) : place < 2.5 ? vec4(a.zw, b.xy) : a.yzwx;
#endif
#if ALPHA < 0
    return vec4(components(bytes), 255.0);
#else
    return vec4(components(bytes), bytes[ALPHA]);
#endif
}
