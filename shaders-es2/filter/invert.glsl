vec4 invert(vec4 levels, vec4 unused) {
    return 255.0 - levels;
}
