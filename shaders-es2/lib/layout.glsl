// A host layout, as txe_layout_info has it: PIXEL_BYTES, PLANES, and where the FIRST, SECOND and
// THIRD components and the ALPHA lie among a pixel's bytes.

vec3 components(vec4 bytes) {
    return vec3(bytes[FIRST], bytes[SECOND], bytes[THIRD]);
}

// Where this fragment lies in its group of `count`, and which group that is.
float place_in_group(float count, out float group) {
    group = floor(txe_here.x / count);
    return txe_here.x - 0.5 - group * count;
}
