// The first step of an iteration. For each message: its sender's data cost, plus what the sender
// heard from its other three neighbours. A sum that saturates is too large to matter.
#include "stereo/stereo_inbox.glsl"
#include "stereo/stereo_whole.glsl"

vec4 shade() {
    vec2 tile = floor(txe_here * level_inverse.zy), cell = cell_at(txe_here, message_cell_inverse());
    float side = tile.x - 4.0 * cell.x, across = side < 1.5 ? 2.0 : 0.0;
    vec2 sender = pixel_in_tile(txe_here - tile * level.zy) + towards(side);
    vec2 address = inbox_of(sender, 1.0 - colour);
    return 255.0 * (data_cost(sender, cell) + received(address, cell, side) +
                    received(address, cell, across) + received(address, cell, across + 1.0));
}
