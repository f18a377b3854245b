// Picks this element's sum out of its tile's.
#include "math/matrix_store.glsl"
#include "math/matrix_tile_sums.glsl"

vec4 shade() {
    vec2 place = floor(fract(txe_here * (1.0 / SIDE)) * SIDE);
    float quad = floor(place.x * 0.25), wanted = place.y * float(QUADS) + quad;
    vec4 sums = tile_sums[0];
    for (int i = 1; i < TILE * QUADS; i++)
        sums = wanted == float(i) ? tile_sums[i] : sums;
    return store_sum(txe_pick(sums, place.x - 4.0 * quad));
}
