// The pixels around a block, with the border filled in and four to a texel. There is a row of
// panels for each channel. Its four panels start a pixel apart, so any four neighbours share a
// texel in one of them.
#include "lib/border.glsl"

uniform vec2 origin; // The first panel's first pixel.
uniform vec2 panel_size;

float level_at(float x, float y, float channel) {
#if TXE_LANES == 4
    return txe_grey(src, src_size, vec2(x, y));
#else
    return txe_pick(txe_levels(src, src_size, vec2(x, y) + 0.5), channel);
#endif
}

vec4 shade() {
    vec2 panel = floor(txe_here / panel_size);
    vec2 at = origin + (txe_here - 0.5 - panel * panel_size) * vec2(4.0, 1.0);
    vec4 x = txe_fold(at.x + panel.x + txe_lane, src_size.x, TXE_BORDER_X);
    float y = txe_fold(at.yyyy, src_size.y, TXE_BORDER_Y).x;
    return vec4(level_at(x.x, y, panel.y), level_at(x.y, y, panel.y), level_at(x.z, y, panel.y),
                level_at(x.w, y, panel.y));
}
