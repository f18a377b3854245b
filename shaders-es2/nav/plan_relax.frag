// Tries one, two and three strides along each axis, both ways. `runs` has how many steps are free in
// each, so a stride needs no look at the cells between.
#include "nav/plan_closeness.glsl"

uniform sampler2D runs;
uniform float stride;

vec4 shade() {
    vec4 run = txe_bytes(runs, src_size, txe_here), best = vec4(closeness(txe_here));
    for (int i = 1; i <= STRIDES; i++) {
        vec4 steps = min(run, stride * float(i));
        best = max(best, closeness_around(vec2(1.0, 0.0), steps) - steps * float(STEP_COST));
    }
    return vec4(closeness_bytes(txe_largest(best)), 0.0);
}
