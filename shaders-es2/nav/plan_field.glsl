// A texel of the field is a cell's closeness to the goal in 24 bits: the most at the goal, less the
// cost from there, and 0 where no way is known. Its last byte tells whether it has just risen.

// Without a subtraction, into which a compiler could move the half of a later rounding: above 2^23
// a float has no room for it.
vec3 closeness_bytes(float closeness) {
    return floor(256.0 * fract(closeness / vec3(256.0, 65536.0, 16777216.0)));
}
