// Chambolle's semi-implicit step of the dual, towards the gradient's direction. In colour the
// channels share their edges, and the gradient's length counts hue more than brightness.
#include "math/recover_field.glsl"

#define HUE_WEIGHT 8.0

uniform float dual_step;
uniform sampler2D second, third;

vec4 gradient_of(sampler2D plane) {
    vec2 here = stored_at(plane, src_size, txe_here);
    vec2 right = vec2(here.y, stored_at(plane, src_size, txe_here + vec2(1.0, 0.0)).x);
    vec2 below = stored_at(plane, src_size, txe_here + vec2(0.0, 1.0));
    vec2 has_right = step(2.0 * txe_here.x + vec2(0.5, 1.5), src_size.xx);
    return vec4((right - here) * has_right, below - here) * (1.0 / STEPS);
}

vec4 shrink(vec4 squares) {
    return dual_step * sqrt(squares.xy + squares.zw).xyxy;
}

vec4 shade() {
    vec4 gradient = gradient_of(src);
    vec4 moved = dual_at(dual, txe_here) + dual_step * gradient;
#if CHANNELS == 1
    moved /= 1.0 + shrink(gradient * gradient);
#else
    vec4 total = gradient, squares = gradient * gradient;
    gradient = gradient_of(second);
    total += gradient;
    squares += gradient * gradient;
    gradient = gradient_of(third);
    total += gradient;
    squares += gradient * gradient;

    vec4 brightness = total * total * (1.0 / 9.0);
    vec4 hue = max(squares * (1.0 / 3.0) - brightness, 0.0);
    vec4 amount = shrink(brightness + HUE_WEIGHT * hue);
    vec4 duals = dual_at(dual, txe_here) + dual_at(second_dual, txe_here) +
                 dual_at(third_dual, txe_here);
    vec4 mean = (duals + dual_step * total) * (1.0 / 3.0);
    moved = mean / (1.0 + amount) + (moved - mean) / (1.0 + amount * (1.0 / HUE_WEIGHT));
#endif
    return moved * DUAL_STEPS + 128.0;
}
