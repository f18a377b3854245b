// Comes before every fragment shader. A shader defines `vec4 shade()`, which returns the four
// bytes of its texel as numbers from 0 to 255; lib/main.glsl rounds, clamps and stores them.
// Some drivers round through 32-bit integers, so a shader that can pass 2^31 clamps first.
//
// TXE_LANES is the number of pixels in a texel of the first input: 4 for grey, 1 for colour.

#if TXE_HIGHP
precision highp float;
precision highp int;
precision highp sampler2D;
#else
precision mediump float;
precision mediump sampler2D;
#endif

// A size is (width in pixels, height, 1 / columns of texels, 1 / rows).
uniform sampler2D src;
uniform vec4 src_size;
uniform vec4 dst_size;

// The centre of this fragment's texel: (0.5, 0.5) at the top left.
// gl_FragCoord is only mediump, and sums with it would be too, so it is copied first.
vec2 txe_centre() {
    vec2 centre = gl_FragCoord.xy;
    return centre;
}
#define txe_here txe_centre()

#define txe_round(x) floor((x) + 0.5)

// Added to a sum of txe_levels, it makes an exact tie round up on every GPU.
#define TXE_NUDGE (1.0 / 1024.0)

const vec4 txe_lane = vec4(0.0, 1.0, 2.0, 3.0);

// A texel as GL gives it, from 0 to 1. `at` is in texels, and is clamped to the texture.
vec4 txe_sample(sampler2D image, vec4 size, vec2 at) {
    return texture2D(image, at * size.zw);
}

// A texel's bytes as exact whole numbers.
vec4 txe_bytes(sampler2D image, vec4 size, vec2 at) {
    return txe_round(txe_sample(image, size, at) * 255.0);
}

// For long sums, which scale once at the end: this times TXE_SAMPLE_TO_LEVEL is txe_levels.
#if TXE_EXACT_TEXELS
#define txe_unscaled txe_sample
#define TXE_SAMPLE_TO_LEVEL 255.0
#else
#define txe_unscaled txe_bytes
#define TXE_SAMPLE_TO_LEVEL 1.0
#endif

// The bytes to within 1/1000, which costs less on most GPUs. Enough for sums, minima and maxima.
vec4 txe_levels(sampler2D image, vec4 size, vec2 at) {
    return txe_unscaled(image, size, at) * TXE_SAMPLE_TO_LEVEL;
}

// The x of each lane's pixel in this fragment, for a target that is packed as `src` is.
vec4 txe_lane_x() {
#if TXE_LANES == 4
    return (txe_here.x - 0.5) * 4.0 + txe_lane;
#else
    return vec4(txe_here.x - 0.5);
#endif
}

float txe_pick(vec4 texel, float lane) {
    return dot(texel, vec4(equal(vec4(lane), txe_lane)));
}

float txe_largest(vec4 values) {
    return max(max(values.x, values.y), max(values.z, values.w));
}

// One pixel of a grey image, as txe_levels gives it. `pixel` is whole, and inside the image.
float txe_grey(sampler2D image, vec4 size, vec2 pixel) {
    float column = floor(pixel.x * 0.25);
    return txe_pick(txe_levels(image, size, vec2(column, pixel.y) + 0.5), pixel.x - 4.0 * column);
}
