// One step of blurring mean shift: each pixel moves to the mean of the similar colours around it.
// Repeating it flattens regions and keeps their edges.
//     texeleye run test: shader:file=examples/kernels/mean_shift.frag:iterations=8 --frames 1 -o out.png

const int RADIUS = 4;
uniform float bandwidth = 0.15; // How far apart two similar colours may be, with channels 0 to 1.

void main() {
    vec3 own = txe_pixel().rgb;
    vec4 sum = vec4(0.0); // The last is the count.
    for (int dy = -RADIUS; dy <= RADIUS; dy++) {
        for (int dx = -RADIUS; dx <= RADIUS; dx++) {
            vec3 other = txe_neighbour(dx, dy).rgb;
            sum += step(distance(other, own), bandwidth) * vec4(other, 1.0);
        }
    }
    gl_FragColor = sum / sum.a;
}
