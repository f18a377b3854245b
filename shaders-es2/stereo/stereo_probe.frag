// One pixel's four received messages and its data cost, a row for each.
#include "stereo/stereo_inbox.glsl"

uniform vec2 pixel;

vec4 shade() {
    float side = txe_here.y - 0.5;
    vec2 cell = cell_of(txe_here.x - 0.5);
    vec4 message = received(inbox_of(pixel, colour), cell, side);
    return 255.0 * (side > 3.5 ? data_cost(pixel, cell) : message);
}
