// A grey or colour image as R, G, B and luma. Edges are judged in colour, and matches in luma.

vec4 shade() {
#if TXE_LANES == 4
    return vec4(txe_grey(src, src_size, txe_here - 0.5));
#else
    vec3 colour = txe_bytes(src, src_size, txe_here).rgb;
    return vec4(colour, dot(colour, vec3(77.0, 150.0, 29.0) / 256.0));
#endif
}
