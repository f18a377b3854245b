// One surfel's share of the field, which the blender sums. A texel holds the 2x2 cells from its own
// on, so that one fetch scores a point for four poses.
varying vec2 surfel;

vec4 shade() {
    vec4 dx = txe_here.x - surfel.x + vec4(0.0, 1.0, 0.0, 1.0);
    vec4 dy = txe_here.y - surfel.y + vec4(0.0, 0.0, 1.0, 1.0);
    vec4 bump = max(1.0 - (dx * dx + dy * dy) / (2.5 * 2.5), 0.0);
    return 150.0 * bump * bump * bump;
}
