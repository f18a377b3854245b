#pragma fp16_safe
#define TXE_KEEP_ALPHA 1

uniform vec2 shift;

vec4 shade() {
    return txe_levels(src, src_size, txe_here + shift);
}
