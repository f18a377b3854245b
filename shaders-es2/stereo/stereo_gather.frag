// The first step of an iteration. For each message: its sender's data cost, plus what the sender
// heard from its other three neighbours. A sum that saturates is too large to matter.
#include "stereo/stereo_inbox.glsl"
#include "stereo/stereo_whole.glsl"

vec4 shade() {
    float side;
    vec2 cell = cell_at(txe_here, message_cell_inverse());
    vec2 receiver = receiver_at(txe_here - cell * message_cell_size(), side);
    vec2 sender = receiver + towards(side);
    float across = side < 1.5 ? 2.0 : 0.0;
    vec2 address = inbox_of(sender, 1.0 - colour);
    return 255.0 * (data_cost(sender, cell) + received(address, cell, side) +
                    received(address, cell, across) + received(address, cell, across + 1.0));
}
