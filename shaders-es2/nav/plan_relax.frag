// Tries one, two and three strides along each axis, both ways. `runs` has how many steps are free in
// each, so a stride needs no look at the cells between.
//
// A texel of the field is a cell's closeness to the goal in 24 bits: the most at the goal, less the
// cost from there, and 0 where no way is known.
uniform sampler2D runs;
uniform float stride;

float closeness(vec2 at) {
    return dot(txe_bytes(src, src_size, at).xyz, vec3(1.0, 256.0, 65536.0));
}

// Without a subtraction, into which a compiler could move the half of the final rounding: above
// 2^23 a float has no room for it.
vec3 closeness_bytes(float value) {
    return floor(256.0 * fract(value * (1.0 / vec3(256.0, 65536.0, 16777216.0))));
}

vec4 shade() {
    const vec2 along = vec2(1.0, 0.0), across = vec2(0.0, 1.0);
    vec4 run = txe_bytes(runs, src_size, txe_here), best = vec4(closeness(txe_here));
    for (int i = 1; i <= STRIDES; i++) {
        vec4 steps = min(run, stride * float(i));
        vec4 there =
            vec4(closeness(txe_here + steps.x * along), closeness(txe_here + steps.y * across),
                 closeness(txe_here - steps.z * along), closeness(txe_here - steps.w * across));
        best = max(best, there - steps * float(STEP_COST));
    }
    return vec4(closeness_bytes(max(max(best.x, best.y), max(best.z, best.w))), 0.0);
}
