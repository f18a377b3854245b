// What it costs for a reading to end in each cell: its negative log-likelihood, from 0 to 255,
// under a sharp and a broad sensor model. Then whether it counts as on a wall, and whether the
// robot cannot be here. The rim stands for all that is outside.
uniform sampler2D kinds;
uniform vec4 kinds_size;
uniform vec3 per_level; // Of the two deviations, and of the distance that counts as on a wall.
uniform float stray;    // The likelihood of a reading that is far from every wall.

vec4 shade() {
    vec2 cell = txe_here - 0.5;
    bool rim = cell.x == 0.0 || cell.y == 0.0 || any(equal(cell, dst_size.xy - 1.0));
    vec3 away = per_level * (rim ? 255.0 : txe_grey(src, src_size, cell));
    vec2 costs = log(mix(exp(-0.5 * away.xy * away.xy), vec2(1.0), stray)) / log(stray);
    return 255.0 * vec4(costs, away.z <= 1.0, txe_grey(kinds, kinds_size, cell) < 254.5);
}
