// Transforms 8 texels of a row, puts in the sums that were measured, and transforms back.
#include "math/sense_butterfly.glsl"

uniform sampler2D measured;

vec4 sum_and_difference(vec2 at, float mixed) {
    vec2 a = steps_at(at), b = steps_at(at + apart) * mixed;
    return vec4(a + b, a - b);
}

// Two neighbouring sums, as measured where they were, on their way back.
vec2 corrected(vec4 sums, vec2 at, float flip) {
    vec4 stored = vec4(stored_at(measured, src_size, at), stored_at(measured, src_size, at + apart));
    sums = mix(sums, (stored - ZERO) * STEPS, step(0.5, stored));
    return sums.xy + flip * sums.zw;
}

vec2 corrected_four(vec4 near, vec4 far, vec2 at, vec3 flip) {
    return corrected(near + far, at, flip.x) +
           flip.y * corrected(near - far, at + 2.0 * apart, flip.x);
}

vec4 shade() {
    butterfly own = butterfly_here();
    vec4 a = sum_and_difference(own.first, own.mixed);
    vec4 b = sum_and_difference(own.first + 2.0 * apart, 1.0) * own.mixed;
    vec4 c = sum_and_difference(own.first + 4.0 * apart, 1.0) * own.mixed;
    vec4 d = sum_and_difference(own.first + 6.0 * apart, 1.0) * own.mixed;
    vec2 sum = corrected_four(a + c, b + d, own.first, own.flip) +
               own.flip.z * corrected_four(a - c, b - d, own.first + 4.0 * apart, own.flip);
    return store_steps(sum * mix(1.0, 0.125, own.mixed));
}
