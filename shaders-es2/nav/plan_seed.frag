varying vec3 bytes;

vec4 shade() {
    return vec4(bytes, 0.0);
}
