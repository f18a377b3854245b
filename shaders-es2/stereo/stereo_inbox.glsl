// A pixel's data cost, in `src`, and the messages that it has received. Values run from 0 to 1,
// and a sum of up to five still rounds to the right byte on any GPU.
#include "stereo/stereo_volume.glsl"

// The values of INBOX, as in txe_bp_inbox.
#define EMPTY 0
#define INHERITED 1
#define OWN 2

uniform sampler2D messages;
uniform vec4 messages_size;
// Of the level whose messages are read: a cell's size, and the first row of colour 1.
uniform vec3 inbox;

// Where the pixel's message from side 0 lies in the first cell.
vec2 inbox_of(vec2 pixel, float its_colour) {
#if INBOX == INHERITED
    pixel = floor(0.5 * pixel);
    its_colour = 2.0 * fract(0.5 * (pixel.x + pixel.y));
#endif
    return vec2(4.0 * floor(0.5 * pixel.x) + 0.5, pixel.y + 0.5 + inbox.z * its_colour);
}

vec4 received(vec2 address, vec2 cell, float side) {
#if INBOX == EMPTY
    return vec4(0.0);
#else
    return txe_sample(messages, messages_size, address + cell * inbox.xy + vec2(side, 0.0));
#endif
}

vec4 data_cost(vec2 pixel, vec2 cell) {
    return txe_sample(src, src_size, cell * level.xy + pixel + 0.5);
}
