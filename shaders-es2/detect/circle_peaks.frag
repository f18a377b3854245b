// Keeps the votes that beat those for the centres around, and come near those for the next radii.

uniform float least;

vec4 votes(float dx, float dy) {
    vec2 at = txe_here + vec2(dx, dy);
    return txe_levels(src, src_size, at);
}

vec4 shade() {
    vec4 here = votes(0.0, 0.0);
    vec4 before = max(max(votes(-1.0, -1.0), votes(0.0, -1.0)), max(votes(1.0, -1.0), votes(-1.0, 0.0)));
    vec4 after = max(max(votes(-1.0, 1.0), votes(0.0, 1.0)), max(votes(1.0, 1.0), votes(1.0, 0.0)));
    vec4 around = max(max(before, after), here);
    vec4 other_radii = 0.8 * max(vec4(0.0, around.xyz), vec4(around.yzw, 0.0));
    return here * step(max(max(before + 0.5, after - 0.5), max(other_radii, least)), here);
}
