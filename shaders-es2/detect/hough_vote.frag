// Counts the votes of two cells by walking along their lines. At each step the PIXELS that may lie
// in them are put to the very sum that a CPU would round, so the counts are the same.
#include "detect/hough_angle.glsl"

#define STEPS 16

// Below any product. Passing one through max() keeps it from being fused into the sum.
uniform float lowest;

vec4 shade() {
    float across_factor = angle_factor(0.0, txe_here.y);
    float along_factor = angle_factor(2.0, txe_here.y);
    float cell = first_cell(txe_here.y) + 2.0 * txe_here.x - 1.0;
    vec3 bounds = cell + vec3(-0.5, 0.5, 1.5);

    // The first pixel at each step is floor(offset + slope * step), with a little to spare.
    float slope = -along_factor / across_factor;
    float offset = (across_factor > 0.0 ? bounds.x : bounds.z) / across_factor + 0.96;
    float middle = (src_size.x - float(PIXELS)) * 0.5 - 2.0;
    float reach = middle + float(PIXELS) + 1.0 + abs(slope) * float(STEPS / 2);

    vec3 past = vec3(0.0); // Set pixels past each bound.
    for (int stretch = 0; stretch < STRETCHES; stretch++) {
        float along = float(stretch * STEPS);
        float centre = offset + slope * (along + float(STEPS / 2));
        if (along < src_size.y - 1.0 && abs(centre - middle) < reach) {
            for (int i = 0; i < STEPS; i++) {
                float across = floor(offset + slope * along);
                float base = max(along * along_factor, lowest);
                for (int done = 0; done < PIXELS; done += 4) {
                    vec4 set = txe_sample(src, src_size, vec2(across + 4.5, along + 0.5));
                    vec4 rho = max((across + txe_lane) * across_factor, lowest) + base;
                    // Ties go to the even cell, which is the first.
                    vec4 in_first = step(bounds.x, rho), in_next = step(bounds.z, rho);
                    vec4 in_second = vec4(greaterThan(rho, bounds.yyyy));
#if PIXELS == 3
                    past += vec3(dot(set.xyz, in_first.xyz), dot(set.xyz, in_second.xyz),
                                 dot(set.xyz, in_next.xyz));
#else
                    past += vec3(dot(set, in_first), dot(set, in_second), dot(set, in_next));
#endif
                    across += 4.0;
                }
                along += 1.0;
            }
        }
    }
    return txe_encode16(past.xy - past.yz);
}
