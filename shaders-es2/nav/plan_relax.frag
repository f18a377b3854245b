// Tries one, two and three strides in each of four directions at right angles. `runs` has how many
// steps of this cell's cost are free in each, so a stride needs no look at the cells between.
//
// A texel of the field is a cell's closeness to the goal in 24 bits: the most at the goal, less the
// cost from there, and 0 where no way is known. Its last byte tells whether it has just risen.
uniform sampler2D runs, costs;
uniform vec4 costs_size;
uniform vec2 direction;
uniform float stride, step_cost;
uniform float keeps_flag; // Whether a rise in the pass before still counts.

float closeness(vec2 at) {
    return dot(txe_bytes(src, src_size, at).xyz, vec3(1.0, 256.0, 65536.0));
}

// Without a subtraction, into which a compiler could move the half of the final rounding: above
// 2^23 a float has no room for it.
vec3 closeness_bytes(float value) {
    return floor(256.0 * fract(value * (1.0 / vec3(256.0, 65536.0, 16777216.0))));
}

vec4 shade() {
    vec4 run = txe_bytes(runs, src_size, txe_here);
#if HAS_COSTS
    float each = step_cost * (10.0 + txe_round(txe_grey(costs, costs_size, txe_here - 0.5)));
    vec2 along = direction;
#else
    float each = step_cost;
    const vec2 along = vec2(1.0, 0.0);
#endif
    vec2 across = vec2(-along.y, along.x);
    float before = closeness(txe_here);
    vec4 best = vec4(before);
    for (int i = 1; i <= STRIDES; i++) {
        vec4 steps = min(run, stride * float(i));
        vec4 there =
            vec4(closeness(txe_here + steps.x * along), closeness(txe_here + steps.y * across),
                 closeness(txe_here - steps.z * along), closeness(txe_here - steps.w * across));
        best = max(best, there - steps * each);
    }
    float now = max(max(best.x, best.y), max(best.z, best.w));
#if HAS_COSTS
    float flag = max(now - before, keeps_flag * txe_levels(src, src_size, txe_here).w);
#else
    float flag = 0.0;
#endif
    return vec4(closeness_bytes(now), flag);
}
