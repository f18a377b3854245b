// The left-right check, on what stereo_decide wrote for each view.

uniform sampler2D left, right;
uniform vec4 left_size;
uniform float least_disparity;

vec4 decision(sampler2D view, vec2 pixel) {
    float its_colour = 2.0 * fract(0.5 * (pixel.x + pixel.y));
    vec2 at = vec2(0.5 * (pixel.x + its_colour * left_size.x) + 0.25, pixel.y + 0.5);
    return txe_bytes(view, left_size, at);
}

// The disparity in 256ths, at least 1, and the confidence, which is 0 if the views disagree.
vec2 checked(vec2 pixel) {
    vec4 ours = decision(left, pixel);
    float disparity = least_disparity + ours.x;
    bool agreed = pixel.x >= disparity && decision(right, pixel - vec2(disparity, 0.0)).x == ours.x;
    return vec2(max(256.0 * disparity + ours.y - 128.0, 1.0), agreed ? 1.0 + 2.0 * ours.z : 0.0);
}
