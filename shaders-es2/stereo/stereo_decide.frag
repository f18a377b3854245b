// For each pixel of one colour: the label of least belief, its fraction of a pixel in 256ths plus
// 128, and its lead over the best label that is not next to it.
#include "stereo/stereo_inbox.glsl"

uniform float labels;

const float FAR = 4096.0;

float best = FAR, best_label = 0.0, rival = FAR;
float previous = FAR, least_before_previous = FAR;

// Beliefs are whole numbers but for rounding errors. The lowest label wins a tie.
void consider(float belief, float label) {
    bool wins = belief < best - 0.5, adjacent = label == best_label + 1.0;
    rival = wins ? least_before_previous : adjacent ? rival : min(rival, belief);
    best_label = wins ? label : best_label;
    least_before_previous = min(least_before_previous, previous);
    best = wins ? belief : best;
    previous = belief;
}

float data_of(vec2 pixel, float label) {
    float slice = floor(0.25 * label);
    return txe_round(255.0 * txe_pick(data_cost(pixel, cell_of(slice)), label - 4.0 * slice));
}

// The tip of a V through three data costs, drawn towards the label where the V is shallow.
// Beliefs would not do: the penalties lock them to whole labels.
float fraction(vec2 pixel, float label) {
    vec2 beside = vec2(data_of(pixel, label - 1.0), data_of(pixel, label + 1.0));
    vec2 rises = beside - data_of(pixel, label);
    float tip = 128.0 * (rises.x - rises.y) / max(max(rises.x, rises.y) + 3.0, 1.0);
    return label > 0.5 && label < labels - 1.5 ? clamp(tip, -127.0, 127.0) + TXE_NUDGE : 0.0;
}

vec4 shade() {
    vec2 pixel = pixel_of_colour(txe_here - vec2(colour * level.z, 0.0));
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
    return vec4(best_label, 128.0 + fraction(pixel, best_label), rival - best, 0.0);
}
