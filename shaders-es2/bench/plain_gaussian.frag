// The benchmark's yardsticks are users' kernels, written the way most people would: one pixel in
// each fragment, and one fetch for each tap.
uniform float weights[2 * RADIUS + 1];

void main() {
    vec4 sum = vec4(0.0);
    for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++)
            sum += weights[dy + RADIUS] * weights[dx + RADIUS] * txe_neighbour(dx, dy);
    gl_FragColor = sum;
}
