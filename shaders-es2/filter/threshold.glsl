vec4 threshold(vec4 levels, vec4 least_kept) {
    return step(least_kept, levels) * 255.0;
}
