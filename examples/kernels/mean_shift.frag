// One step of blurring mean shift: each pixel moves to the mean of the similar colours around it.
// Repeating it flattens regions and keeps their edges.
//     texeleye run test: shader:file=examples/kernels/mean_shift.frag:iterations=8 --frames 1 -o out.png

const int RADIUS = 4;
uniform float bandwidth = 0.15; // How far apart two similar colours may be, with channels 0 to 1.

void main() {
    vec3 own = txe_pixel().rgb;
    vec4 sum = vec4(0.0); // The last is the count.
    // One loop over the window: a Pi 3 has no registers for the rows that two would unroll to.
    const float side = float(2 * RADIUS + 1);
    for (float i = 0.5; i < side * side; i++) {
        vec3 other = txe_neighbour(floor(vec2(mod(i, side), i / side)) - float(RADIUS)).rgb;
        sum += step(distance(other, own), bandwidth) * vec4(other, 1.0);
    }
    gl_FragColor = sum / sum.a;
}
