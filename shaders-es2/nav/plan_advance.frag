// Tries a stride in all eight directions, over a map with costs. A run ends where the cost changes,
// so each of its steps costs what the first does. Alpha marks the cells that rose in this round.
#include "nav/plan_closeness.glsl"

uniform sampler2D straight_runs, diagonal_runs, costs;
uniform vec4 costs_size;
uniform float stride;
uniform float keeps_marks; // 0 in the first pass of a round.

float best_offer(sampler2D runs, vec2 direction, float step_cost) {
    vec4 steps = min(txe_bytes(runs, src_size, txe_here), stride);
    return txe_largest(closeness_around(direction, steps) - steps * step_cost);
}

vec4 shade() {
    float tenths = 10.0 + txe_round(txe_grey(costs, costs_size, txe_here - 0.5));
    float offer = max(best_offer(straight_runs, vec2(1.0, 0.0), tenths * float(STRAIGHT_TENTH)),
                      best_offer(diagonal_runs, vec2(1.0, 1.0), tenths * float(DIAGONAL_TENTH)));
    float before = closeness(txe_here), mark = txe_sample(src, src_size, txe_here).a;
    return vec4(closeness_bytes(max(offer, before)), offer > before ? 255.0 : 255.0 * mark * keeps_marks);
}
