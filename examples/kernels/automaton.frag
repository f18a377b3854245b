// A cyclic cellular automaton: a cell moves on to the next state if a neighbour is already there.
// Spirals grow out of the picture. Alpha holds the state, and the colour only shows it.
//     texeleye run test: shader:file=examples/kernels/automaton.frag:iterations=300 --frames 1 -o out.png

uniform float states = 12.0; // Up to 255.

float state_at(int dx, int dy) {
    return floor(txe_neighbour(dx, dy).a * 255.0 + 0.5);
}

float first_state() {
    float noise = fract(sin(dot(txe_position, vec2(0.731, 1.377)) + txe_uv.x * txe_uv.y * 97.0) * 413.0);
    return floor(states * fract(noise * txe_pixel().g * 2.0));
}

float next_state() {
    float own = state_at(0, 0), next = own + 1.0 < states ? own + 1.0 : 0.0;
    vec4 around = vec4(state_at(-1, 0), state_at(1, 0), state_at(0, -1), state_at(0, 1));
    return any(equal(around, vec4(next))) ? next : own;
}

void main() {
    float state = txe_iteration == 0 ? first_state() : next_state();
    vec3 colour = 0.5 + 0.5 * cos(6.2831853 * (state / states + vec3(0.0, 0.15, 0.3)));
    gl_FragColor = vec4(colour, state / 255.0);
}
