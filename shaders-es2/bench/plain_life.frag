void main() {
    float window = 0.0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            window += txe_neighbour(dx, dy).r;
    bool alive = abs(window - 0.5 * txe_pixel().r - 3.0) < 0.75;
    gl_FragColor = vec4(vec3(alive), 1.0);
}
