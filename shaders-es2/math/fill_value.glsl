// A texel holds one value, with 8 bits after the point, and in its last byte whether it is known.

vec4 store_value(float value, float known) {
    vec3 shifted = floor((value + 1.0 / 512.0) * vec3(256.0, 1.0, 1.0 / 256.0));
    return vec4(shifted.xy - shifted.yz * 256.0, shifted.z, known * 255.0);
}

// The value, and 1 if it is known.
vec2 value_at(sampler2D image, vec2 at) {
    vec4 bytes = txe_bytes(image, src_size, at);
    return vec2(dot(bytes.xyz, vec3(1.0 / 256.0, 1.0, 256.0)), step(128.0, bytes.w));
}
