#pragma fp16_safe

uniform sampler2D other;
uniform float weight;

vec4 shade() {
    vec4 ours = txe_levels(src, src_size, txe_here);
    return ours + (txe_levels(other, src_size, txe_here) - ours) * weight + TXE_NUDGE;
}
