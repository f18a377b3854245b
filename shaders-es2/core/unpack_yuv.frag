// From YUV in one, two or three planes to colour. As in OpenCV, chroma is not interpolated.
#pragma fp16_safe
#include "lib/layout.glsl"

uniform sampler2D chroma, chroma_v;
uniform vec4 chroma_size;
uniform vec2 chroma_scale; // Chroma samples for each pixel.
uniform vec2 luma_range;   // Black, and the gain.
uniform vec4 chroma_gains; // V to red, V to green, U to green, U to blue.

vec3 fetch_yuv() {
    float group;
#if PLANES == 1
    float place = place_in_group(2.0, group);
    vec4 pair = txe_levels(src, src_size, vec2(group + 0.5, txe_here.y));
    return vec3(place < 0.5 ? pair[FIRST] : pair[FIRST + 2], components(pair).yz);
#else
    float place = place_in_group(4.0, group);
    float y = txe_pick(txe_levels(src, src_size, vec2(group + 0.5, txe_here.y)), place);
    vec2 at = floor(txe_here * chroma_scale);
#if PLANES == 2
    vec4 two = txe_levels(chroma, chroma_size, vec2(group, at.y) + 0.5);
    return vec3(y, components(place < 1.5 ? two : two.zwxy).yz);
#else
    return vec3(y, txe_grey(chroma, chroma_size, at), txe_grey(chroma_v, chroma_size, at));
#endif
#endif
}

vec4 shade() {
    vec3 yuv = fetch_yuv() - vec3(luma_range.x, 128.0, 128.0);
    vec4 shares = yuv.zzyy * chroma_gains;
    return vec4(yuv.x * luma_range.y + vec3(shares.x, shares.y + shares.z, shares.w), 255.0);
}
