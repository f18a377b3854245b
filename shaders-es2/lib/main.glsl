// Comes after every fragment shader, and after the per-pixel functions that are fused into it.

#if TXE_FUSED > 0
uniform vec4 txe_parameters[TXE_FUSED];

// What a pass of its own would have read back, so that fusing changes no result.
vec4 txe_as_stored(vec4 levels) {
    return txe_round(clamp(levels, 0.0, 255.0));
}
#endif

void main() {
    vec4 levels = shade();
    TXE_APPLY_FUSED(levels)
#if TXE_OPAQUE && (TXE_FUSED > 0 || !defined(TXE_KEEP_ALPHA))
    levels.a = 255.0;
#endif
    gl_FragColor = txe_round(levels) * (1.0 / 255.0);
}
