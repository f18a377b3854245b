// For two cells a pixel wide, the runs along their lines that are long enough. A step votes if
// either of the two pixels that the line passes between is set. A cell's high byte grows with the
// votes of its best run, and its low byte has a bit for each section of the line that holds a run.
#include "detect/hough_walk.glsl"

#define LEAN (1.0 / 32.0) // As in src/detect/track.c.

uniform float longest_gap, shortest_run; // Pixels.
uniform float votes;                     // A run has more than this many.

vec4 shade() {
    float across_factor = angle_factor(0.0, txe_here.y);
    float slope = -angle_factor(2.0, txe_here.y) / across_factor;
    bool mirrored = across_factor < 0.0;
    float cell = first_cell(txe_here.y) + 2.0 * txe_here.x - (mirrored ? 0.0 : 1.0);
    float offset = cell / across_factor + LEAN, spacing = 1.0 / abs(across_factor);
    float patience = floor(longest_gap / spacing + 0.001) + 1.0;
    float least_span = floor(shortest_run / spacing + 0.001);

    vec2 run = vec2(0.0), span = vec2(0.0), steps_left = vec2(0.0);
    vec2 best = vec2(0.0), best_here = vec2(0.0), sections = vec2(0.0);
    float stretches_left = float(STRETCHES / 8);
    for (int stretch = 0; stretch < STRETCHES; stretch++) {
        float along = float(stretch * STEPS);
        if (is_busy(offset, slope, along)) {
            for (int i = 0; i < STEPS; i++) {
                float exact = offset + slope * along, across = floor(exact);
                vec4 set = window(across, along);
                float beside_third = exact - across < 2.0 - spacing ? set.y : set.w;
                vec2 met = saturate(vec2(set.x + set.y, set.z + beside_third));
                steps_left = max(steps_left - 1.0, met * patience);
                vec2 alive = saturate(steps_left);
                run = run * alive + met;
                span = span * alive + alive;
                best_here = max(best_here, run * saturate(span * met - least_span));
                along += 1.0;
            }
        } else {
            steps_left = max(steps_left - float(STEPS), 0.0);
            run *= saturate(steps_left);
            span = (span + float(STEPS)) * saturate(steps_left);
        }
        stretches_left -= 1.0;
        if (stretches_left < 0.5) {
            stretches_left = float(STRETCHES / 8);
            sections = 0.5 * sections + 128.0 * saturate(best_here - votes);
            best = max(best, best_here);
            best_here = vec2(0.0);
        }
    }
    best = min(best, 112.0 + 0.125 * best) * saturate(sections);
    vec4 bytes = vec4(sections.x, best.x, sections.y, best.y);
    return mirrored ? bytes.zwxy : bytes;
}
