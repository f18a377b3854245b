// What a kernel of the `shader` stage can use. Positions are whole pixels from the top left.
#include "kernel/kernel_common.glsl"

uniform sampler2D txe_source;
uniform vec4 txe_source_size;
uniform vec2 txe_output_size;
uniform int txe_iteration;
varying vec2 txe_uv;

// gl_FragCoord is mediump, and so would be any sum of it with a constant.
vec2 txe_centre() {
    vec2 centre = gl_FragCoord.xy;
    return centre;
}

#define txe_size txe_source_size.xy
#define txe_position (txe_centre() - 0.5)

vec4 txe_pixel_at(sampler2D image, vec2 position) {
    return texture2D(image, (position + 0.5) * txe_source_size.zw);
}

vec4 txe_neighbour(sampler2D image, vec2 offset) {
    return texture2D(image, (txe_centre() + offset) * txe_source_size.zw);
}

vec4 txe_neighbour(sampler2D image, int dx, int dy) {
    return txe_neighbour(image, vec2(dx, dy));
}

vec4 txe_pixel(sampler2D image) {
    return txe_neighbour(image, 0, 0);
}

vec4 txe_pixel_at(vec2 position) {
    return txe_pixel_at(txe_source, position);
}

vec4 txe_neighbour(vec2 offset) {
    return txe_neighbour(txe_source, offset);
}

vec4 txe_neighbour(int dx, int dy) {
    return txe_neighbour(txe_source, dx, dy);
}

vec4 txe_pixel() {
    return txe_pixel(txe_source);
}

void main() {
    gl_FragColor = vec4(0.0, 0.0, 0.0, 1.0);
    txe_user_main();
}
