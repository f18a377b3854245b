// Our rows are the source's columns.
#pragma fp16_safe

uniform vec2 origin, direction; // In the source's pixels.

vec4 shade() {
    float x = origin.x + direction.x * (txe_here.y - 0.5);
    vec4 y = origin.y + direction.y * txe_lane_x();
#if TXE_LANES == 4
    return vec4(txe_grey(src, src_size, vec2(x, y.x)), txe_grey(src, src_size, vec2(x, y.y)),
                txe_grey(src, src_size, vec2(x, y.z)), txe_grey(src, src_size, vec2(x, y.w)));
#else
    return txe_levels(src, src_size, vec2(x, y.x) + 0.5);
#endif
}
