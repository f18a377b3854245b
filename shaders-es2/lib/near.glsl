// Neighbours of any distance in `src`, with the pass's border. The pass must state its reach:
// the interior then fetches directly, and only the rim pays for the border.
#include "lib/border.glsl"

// The texel whose centre is `at`, which may lie outside, as txe_unscaled gives it. For the least
// register pressure on vc4, step `at` from one fetch to the next. `image` has the shape of `src`.
vec4 txe_near_in(sampler2D image, vec2 at) {
#if TXE_RIM
    vec4 y = vec4(at.y - 0.5);
    float row = txe_fold(y, src_size.y, TXE_BORDER_Y).x;
    float row_shows = txe_shows(y, src_size.y, TXE_BORDER_Y).x;
#if TXE_LANES == 4 && !TXE_COLUMNS_ONLY
    vec4 x = (at.x - 0.5) * 4.0 + txe_lane;
    vec4 inside = txe_fold(x, src_size.x, TXE_BORDER_X);
    // Folding keeps neighbours together, so four pixels come from at most two texels.
    float column = floor(min(min(inside.x, inside.y), min(inside.z, inside.w)) * 0.25);
    vec4 first = txe_unscaled(image, src_size, vec2(column, row) + 0.5);
    vec4 second = txe_unscaled(image, src_size, vec2(column + 1.0, row) + 0.5);
    vec4 lane = inside - 4.0 * column;
    // Each lane climbs from the first pixel to its own. A clamp costs less than a comparison.
    vec4 texel = vec4(first.x);
    texel += clamp(lane, 0.0, 1.0) * (first.y - first.x);
    texel += clamp(lane - 1.0, 0.0, 1.0) * (first.z - first.y);
    texel += clamp(lane - 2.0, 0.0, 1.0) * (first.w - first.z);
    texel += clamp(lane - 3.0, 0.0, 1.0) * (second.x - first.w);
    texel += clamp(lane - 4.0, 0.0, 1.0) * (second.y - second.x);
    texel += clamp(lane - 5.0, 0.0, 1.0) * (second.z - second.y);
    return texel * txe_shows(x, src_size.x, TXE_BORDER_X) * row_shows;
#elif TXE_COLUMNS_ONLY
    // The pass has no reach across.
    return txe_unscaled(image, src_size, vec2(at.x, row + 0.5)) * row_shows;
#else
    vec4 x = vec4(at.x - 0.5);
    float column = txe_fold(x, src_size.x, TXE_BORDER_X).x;
    return txe_unscaled(image, src_size, vec2(column, row) + 0.5) *
           (txe_shows(x, src_size.x, TXE_BORDER_X).x * row_shows);
#endif
#else
    return txe_unscaled(image, src_size, at);
#endif
}

vec4 txe_near_sample(vec2 at) {
    return txe_near_in(src, at);
}

vec4 txe_near(vec2 at) {
    return txe_near_sample(at) * TXE_SAMPLE_TO_LEVEL;
}
