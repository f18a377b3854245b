// The Walsh-Hadamard transform of 8 texels that lie `apart` in a row or a column. Where this texel
// lies among them picks the signs of its sum.
#include "math/sense_plane.glsl"

uniform vec2 apart;

struct butterfly {
    vec2 first; // The centre of the first texel.
    vec3 flip;  // What a term's sign is multiplied by when it lies 1, 2 and 4 further on.
    float mixed; // 0 for the last few texels of a line, which pass through alone.
};

butterfly butterfly_here() {
    float stride = apart.x + apart.y;
    float at = apart.x > 0.0 ? txe_here.x : txe_here.y;
    float mixed = step(at, 8.0 * stride);
    float index = floor(at / max(stride, 1.0)) * mixed;
    vec3 bits = step(0.5, fract(index * vec3(0.5, 0.25, 0.125)));
    return butterfly(txe_here - index * apart, mixed - 2.0 * bits, mixed);
}

vec2 steps_at(vec2 at) {
    return stored_at(src, src_size, at) - ZERO;
}
