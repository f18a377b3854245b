// One direction of the transform. ACROSS ends in whole measurements, and UP undoes the first
// direction and the pixels' signs.
#include "math/sense_butterfly.glsl"

vec2 sum_of_four(vec2 at, vec3 flip) {
    return steps_at(at) + flip.x * steps_at(at + apart) +
           flip.y * (steps_at(at + 2.0 * apart) + flip.x * steps_at(at + 3.0 * apart));
}

vec4 shade() {
    butterfly own = butterfly_here();
    vec2 sum = sum_of_four(own.first, own.flip) +
               own.flip.z * sum_of_four(own.first + 4.0 * apart, own.flip);
#if ACROSS
    sum *= 1.0 / STEPS;
#elif UP
    sum *= signs_at(src_size, txe_here) * mix(1.0, 0.125, own.mixed);
#endif
    return store_steps(sum);
}
