// One channel as a grey image that is 0 outside the mask, and past the source's edges.
#pragma fp16_safe

uniform vec4 channel; // 1 in its lane.
uniform sampler2D mask;
uniform vec4 mask_size;

float level_at(float x) {
    return dot(txe_levels(src, src_size, vec2(x + 0.5, txe_here.y)), channel);
}

vec4 shade() {
    vec4 x = (txe_here.x - 0.5) * 4.0 + txe_lane;
#if TXE_LANES == 4
    vec4 levels = txe_levels(src, src_size, txe_here);
#else
    vec4 levels = vec4(level_at(x.x), level_at(x.y), level_at(x.z), level_at(x.w));
#endif
#if MASKED
    levels *= step(0.5, txe_levels(mask, mask_size, txe_here));
#endif
    return levels * step(x, vec4(src_size.x - 1.0)) * step(txe_here.y, src_size.y);
}
