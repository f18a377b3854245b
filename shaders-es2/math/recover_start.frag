// A plane of mid-grey, or a dual of 0.
uniform float is_dual;

vec4 shade() {
    return 128.0 * vec4(is_dual, 1.0, is_dual, 1.0);
}
