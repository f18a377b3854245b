// Packs the confidences of four pixels.

float confidence(float dx) {
    return txe_levels(src, src_size, vec2(4.0 * txe_here.x + dx, txe_here.y)).z;
}

vec4 shade() {
    return vec4(confidence(-1.5), confidence(-0.5), confidence(0.5), confidence(1.5));
}
