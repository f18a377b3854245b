// For two cells a pixel wide, the most votes in one run along their lines. A step votes if either
// of the two pixels that the line passes between is set.
#include "detect/hough_walk.glsl"

uniform float longest_gap; // Pixels.

vec4 shade() {
    float across_factor = angle_factor(0.0, txe_here.y);
    float slope = -angle_factor(2.0, txe_here.y) / across_factor;
    bool mirrored = across_factor < 0.0;
    float cell = first_cell(txe_here.y) + 2.0 * txe_here.x - (mirrored ? 0.0 : 1.0);
    float offset = cell / across_factor, spacing = 1.0 / abs(across_factor);
    float patience = floor(longest_gap / spacing + 0.001) + 1.0;

    vec2 best = vec2(0.0), run = vec2(0.0), steps_left = vec2(0.0);
    for (int stretch = 0; stretch < STRETCHES; stretch++) {
        float along = float(stretch * STEPS);
        if (meets_image(offset, slope, along, 4.0)) {
            for (int i = 0; i < STEPS; i++) {
                float exact = offset + slope * along, across = floor(exact);
                vec4 set = window(across, along);
                float beside_third = exact - across < 2.0 - spacing ? set.y : set.w;
                vec2 votes = saturate(vec2(set.x + set.y, set.z + beside_third));
                steps_left = max(steps_left - 1.0, votes * patience);
                run = run * saturate(steps_left) + votes;
                best = max(best, run);
                along += 1.0;
            }
        }
    }
    return txe_encode16(mirrored ? best.yx : best);
}
