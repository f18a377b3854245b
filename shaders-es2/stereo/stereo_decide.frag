// For each pixel of one colour: the label of least belief, its fraction of a pixel in 256ths plus
// 128, and its lead over the best label that is not next to it.
#include "stereo/stereo_inbox.glsl"

uniform float labels;

const float FAR = 4096.0;

float best = FAR, best_label = 0.0, before_best = FAR, after_best = FAR, rival = FAR;
float previous = FAR, least_before_previous = FAR;

// Beliefs are whole numbers but for rounding errors. The lowest label wins a tie.
void consider(float belief, float label) {
    bool wins = belief < best - 0.5, adjacent = label == best_label + 1.0;
    rival = wins ? least_before_previous : adjacent ? rival : min(rival, belief);
    after_best = adjacent ? belief : after_best;
    before_best = wins ? previous : before_best;
    best_label = wins ? label : best_label;
    least_before_previous = min(least_before_previous, previous);
    best = wins ? belief : best;
    previous = belief;
}

vec4 shade() {
    vec2 pixel = pixel_in_tile(txe_here - vec2(colour * level.z, 0.0));
    vec2 address = inbox_of(pixel, colour), cell = vec2(0.0);
    FOR_EACH_SLICE {
        vec4 belief = data_cost(pixel, cell);
        for (int side = 0; side < 4; side++)
            belief += received(address, cell, float(side));
        belief *= 255.0;
#if !TXE_EXACT_TEXELS
        belief = txe_round(belief);
#endif
        for (int lane = 0; lane < 4; lane++)
            consider(belief[lane], 4.0 * slice + float(lane));
        cell = next_cell(cell);
    }
    vec3 leads = txe_round(vec3(before_best, after_best, rival) - best);
    // The vertex of a parabola through three beliefs.
    float fraction = 128.0 * (leads.x - leads.y) / max(leads.x + leads.y, 1.0) + TXE_NUDGE;
    bool inner = best_label > 0.5 && best_label < labels - 1.5;
    return vec4(best_label, 128.0 + (inner ? fraction : 0.0), leads.z, 0.0);
}
