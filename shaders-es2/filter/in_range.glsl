vec4 in_range(vec4 levels, vec4 ends) {
    return step(ends.x, levels) * step(levels, ends.yyyy) * 255.0;
}
