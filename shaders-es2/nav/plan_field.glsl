// A texel of the field is a cell's closeness to the goal in 24 bits: the most at the goal, less the
// cost from there, and 0 where no way is known. Its last byte tells whether it has just risen.
vec3 closeness_bytes(float closeness) {
    vec3 shifted = floor(closeness * vec3(1.0, 1.0 / 256.0, 1.0 / 65536.0));
    return shifted - vec3(shifted.yz, 0.0) * 256.0;
}
