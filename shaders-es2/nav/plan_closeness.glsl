// A texel of the field is a cell's closeness to the goal in 24 bits: the most at the goal, less the
// cost from there, and 0 where no way is known.

float closeness(vec2 at) {
    return dot(txe_bytes(src, src_size, at).xyz, vec3(1.0, 256.0, 65536.0));
}

// Of the cells that lie `steps` along `direction`, and along its three quarter turns.
vec4 closeness_around(vec2 direction, vec4 steps) {
    vec2 turned = vec2(-direction.y, direction.x);
    return vec4(closeness(txe_here + steps.x * direction), closeness(txe_here + steps.y * turned),
                closeness(txe_here - steps.z * direction), closeness(txe_here - steps.w * turned));
}

// Without a subtraction, into which a compiler could move the half of the final rounding: above
// 2^23 a float has no room for it.
vec3 closeness_bytes(float value) {
    return floor(256.0 * fract(value * (1.0 / vec3(256.0, 65536.0, 16777216.0))));
}
