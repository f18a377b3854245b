// Adds up histogram_count.frag's bytes over one batch of BATCH patches, taken evenly from all.
// A batch has 16 by 8 texels of the target: its 256 sums in order, each of 16 bits.
#include "lib/numbers.glsl"

uniform vec2 patches; // Across and down.
uniform vec2 batches;

vec4 shade() {
    vec2 batch = floor(txe_here / vec2(16.0, 8.0));
    vec2 in_batch = txe_here - 0.5 - batch * vec2(16.0, 8.0);
    float pair = in_batch.x + 16.0 * in_batch.y;
    float group = floor(pair * 0.5);
    float panel_index = floor(group / float(CELL * CELL));
    vec2 index = vec2(panel_index, group - panel_index * float(CELL * CELL));
    vec2 row = floor(index / vec2(8 / CELL, CELL));
    vec2 column = index - row * vec2(8 / CELL, CELL);
    vec2 corner = vec2(column.x, row.x) * patches * float(CELL) + vec2(column.y, row.y) + 0.5;

    vec4 sum = vec4(0.0);
    vec2 place = batch;
    for (int i = 0; i < BATCH_X; i++) {
        place.y = batch.y;
        for (int j = 0; j < BATCH_Y; j++) {
            vec4 counts = txe_levels(src, src_size, corner + place * float(CELL));
            sum += all(lessThan(place, patches)) ? counts : vec4(0.0);
            place.y += batches.y;
        }
        place.x += batches.x;
    }
    return txe_encode16(txe_round(pair == 2.0 * group ? sum.xy : sum.zw));
}
