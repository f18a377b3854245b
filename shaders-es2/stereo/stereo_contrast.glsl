// How unlike two pixels of a guide are.
float contrast(vec4 a, vec4 b) {
    vec3 apart = abs(a.rgb - b.rgb);
    return max(apart.r, max(apart.g, apart.b));
}
