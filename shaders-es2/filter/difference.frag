#pragma fp16_safe

uniform sampler2D other;

vec4 shade() {
    return abs(txe_levels(src, src_size, txe_here) - txe_levels(other, src_size, txe_here));
}
