// A grey image in colour.
#pragma fp16_safe

vec4 shade() {
    return vec4(txe_grey(src, src_size, txe_here - 0.5));
}
