// The left-right check, on what stereo_decide wrote for each view.

uniform sampler2D left, right;
uniform vec4 left_size;
uniform float least_disparity;

vec4 decision(sampler2D view, vec2 pixel) {
    float its_colour = 2.0 * fract(0.5 * (pixel.x + pixel.y));
    vec2 at = vec2(0.5 * (pixel.x + its_colour * left_size.x) + 0.25, pixel.y + 0.5);
    return txe_bytes(view, left_size, at);
}

struct verdict {
    float disparity;  // In 256ths, and at least 1.
    bool trusted;     // The views agree exactly. Only such pixels fill others.
    float confidence; // 0 unless they agree to within one, as they do on a slope.
};

verdict checked(vec2 pixel) {
    vec4 ours = decision(left, pixel);
    float whole = least_disparity + ours.x;
    vec4 theirs = decision(right, pixel - vec2(whole, 0.0));
    float apart = pixel.x >= whole ? abs(theirs.x - ours.x) : 2.0;
    return verdict(max(256.0 * whole + ours.y - 128.0, 1.0), apart < 0.5,
                   apart < 1.5 ? min(1.0 + 2.0 * ours.z, 255.0) : 0.0);
}
