// Unknown values start from those of the coarser level, enlarged.
#include "math/fill_value.glsl"

uniform sampler2D fine;
uniform vec4 fine_size;

vec4 shade() {
    vec2 near = 0.5 * txe_here, far = near + 4.0 * fract(near) - 2.0;
    float guess = 9.0 * value_at(src, near).x + 3.0 * value_at(src, vec2(far.x, near.y)).x +
                  3.0 * value_at(src, vec2(near.x, far.y)).x + value_at(src, far).x;
    vec4 own = txe_levels(fine, fine_size, txe_here);
    return own.w > 128.0 ? own : store_value(guess * (1.0 / 16.0), 0.0);
}
