void main() {
    vec3 across = vec3(0.0), down = vec3(0.0);
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            vec3 tap = txe_neighbour(dx, dy).rgb;
            across += float(dx * (2 - dy * dy)) * tap;
            down += float(dy * (2 - dx * dx)) * tap;
        }
    }
    gl_FragColor = vec4(sqrt(across * across + down * down), 1.0);
}
