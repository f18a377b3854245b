// Tries one, two and three strides in each of four directions at right angles. `runs` has how many
// steps of this cell's cost are free in each, so a stride needs no look at the cells between.
#include "nav/plan_field.glsl"

uniform sampler2D runs, costs;
uniform vec4 costs_size;
uniform vec2 direction;
uniform float stride, step_cost;
uniform float keeps_flag; // Whether a rise in the pass before still counts.

float closeness(vec2 at) {
    return dot(txe_bytes(src, src_size, at).xyz, vec3(1.0, 256.0, 65536.0));
}

vec4 shade() {
    vec4 run = txe_bytes(runs, src_size, txe_here);
#if HAS_COSTS
    float cost = txe_round(txe_grey(costs, costs_size, txe_here - 0.5));
    float each = floor((step_cost * (10.0 + cost) + 0.5) * 0.1);
#else
    float each = step_cost;
#endif
    vec2 across = vec2(-direction.y, direction.x);
    float before = closeness(txe_here);
    vec4 best = vec4(before);
    for (int i = 1; i <= STRIDES; i++) {
        vec4 steps = min(run, stride * float(i));
        vec4 there = vec4(
            closeness(txe_here + steps.x * direction), closeness(txe_here + steps.y * across),
            closeness(txe_here - steps.z * direction), closeness(txe_here - steps.w * across));
        best = max(best, there - steps * each);
    }
    float now = max(max(best.x, best.y), max(best.z, best.w));
    float flag = max(now - before, keeps_flag * txe_levels(src, src_size, txe_here).w);
    return vec4(closeness_bytes(now), flag);
}
