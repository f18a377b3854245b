uniform vec4 bytes;

vec4 shade() {
    return bytes;
}
