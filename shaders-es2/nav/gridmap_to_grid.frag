#include "nav/gridmap_odds.glsl"

uniform vec2 corner;

float cell(float lane) {
    vec2 at = corner + vec2(4.0 * txe_here.x - 1.5 + lane, txe_here.y);
    vec2 bytes = txe_bytes(src, src_size, at).xy;
    if (bytes == vec2(EVEN_ODDS, 0.0))
        return UNKNOWN_CELL;
#if TRINARY
    return bytes.x > EVEN_ODDS ? 100.0 : 0.0;
#else
    // A cell that can get no surer counts as certain.
    if (bytes.x == 0.0 || bytes.x == 255.0)
        return bytes.x * (100.0 / 255.0);
    return 100.0 / (1.0 + exp((EVEN_ODDS - bytes.x) / STEPS_PER_NAT));
#endif
}

vec4 shade() {
    return vec4(cell(0.0), cell(1.0), cell(2.0), cell(3.0));
}
