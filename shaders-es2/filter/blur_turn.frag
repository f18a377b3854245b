// Swaps the rows and columns of a grey image.
#pragma fp16_safe

vec4 shade() {
    float x = txe_here.y - 0.5;
    vec4 y = txe_lane_x();
    return vec4(txe_grey(src, src_size, vec2(x, y.x)), txe_grey(src, src_size, vec2(x, y.y)),
                txe_grey(src, src_size, vec2(x, y.z)), txe_grey(src, src_size, vec2(x, y.w)));
}
