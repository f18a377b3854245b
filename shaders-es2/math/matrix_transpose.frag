vec4 shade() {
    return txe_levels(src, src_size, txe_here.yx);
}
