#include "filter/bilinear.glsl"

uniform vec2 scale; // Source pixels for each of ours.

vec4 shade() {
    return bilinear((txe_lane_x() + 0.5) * scale.x - 0.5, vec4(txe_here.y * scale.y - 0.5));
}
