// The second step. For each message: the least of its gathered costs, and its two penalties.
// Penalties of 0 silence a sender that lies outside the image.
#include "stereo/stereo_contrast.glsl"
#include "stereo/stereo_volume.glsl"

uniform sampler2D guide;
uniform vec4 guide_size;
uniform vec2 penalties;

vec4 shade() {
    vec4 least = vec4(1.0);
    vec2 cell = vec2(0.0);
    FOR_EACH_SLICE {
        least = min(least, txe_sample(src, src_size, txe_here + cell * message_cell_size()));
        cell = next_cell(cell);
    }
    least.xy = min(least.xy, least.zw);

    float side;
    vec2 receiver = receiver_at(txe_here, side) + 0.5;
    vec2 sender = receiver + towards(side), inside = step(0.0, sender) * step(sender, level.xy);
    float edge =
        contrast(txe_bytes(guide, guide_size, receiver), txe_bytes(guide, guide_size, sender));
    // Depth seldom jumps where colour does not.
    vec2 share = 1.0 - vec2(0.5, 0.75) * min(edge / 32.0, 1.0);
    return vec4(255.0 * min(least.x, least.y), penalties * share * inside.x * inside.y, 0.0);
}
