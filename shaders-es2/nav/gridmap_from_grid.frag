#include "nav/gridmap_odds.glsl"

vec4 shade() {
    float percent = txe_round(txe_grey(src, src_size, txe_here - 0.5));
    if (percent == UNKNOWN_CELL)
        return vec4(EVEN_ODDS, 0.0, 0.0, 0.0);
    float chance = clamp(percent, 0.4, 99.6);
    return vec4(EVEN_ODDS + STEPS_PER_NAT * log(chance / (100.0 - chance)), 1.0, 0.0, 0.0);
}
