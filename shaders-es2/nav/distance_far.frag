// Extends distances along the row that are right up to STRIDE texels. A fetch that is clamped to
// the edge only overestimates.
vec4 shade() {
    vec4 nearest = txe_levels(src, src_size, txe_here);
    vec2 away = vec2(0.0);
    for (int i = 0; i < STRIDES; i++) {
        away.x += float(STRIDE);
        vec4 either = min(txe_levels(src, src_size, txe_here - away),
                          txe_levels(src, src_size, txe_here + away));
        nearest = min(nearest, either + 4.0 * away.x);
    }
    return nearest;
}
