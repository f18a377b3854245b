vec4 rescale(vec4 levels, vec4 gain_and_offset) {
    return levels * gain_and_offset.x + gain_and_offset.y;
}
