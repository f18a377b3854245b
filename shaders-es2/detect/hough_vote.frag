// Counts the votes of two cells by walking along their lines. At each step the pixels that may lie
// in them are put to the very sum that a CPU would round, so the counts are the same.
#include "detect/hough_walk.glsl"

// Products are scaled by a power of two into 0 to 1. Clamping them to that range costs nothing, and
// keeps the compiler from fusing them into the sum, which would round differently.
#define SMALL (1.0 / 1048576.0)

// This many times any difference between two such sums is at least 1.
#define SHARP 281474976710656.0

// Enough for any step of rho, and too many to unroll, which vc4 has no registers for.
#define MOST_WINDOWS 64

vec4 shade() {
    float across_factor = angle_factor(0.0, txe_here.y);
    float along_factor = angle_factor(2.0, txe_here.y);
    float cell = first_cell(txe_here.y) + 2.0 * txe_here.x - 1.0;

    // Mirror rho, if need be, so that it grows across the line.
    bool mirrored = across_factor < 0.0;
    vec3 bounds = mirrored ? vec3(-1.5, -0.5, 0.5) - cell : vec3(-0.5, 0.5, 1.5) + cell;
    along_factor = mirrored ? -along_factor : along_factor;
    across_factor = abs(across_factor);

    // The first pixel at each step is floor(offset + slope * step), with a little to spare.
    float slope = -along_factor / across_factor, offset = bounds.x / across_factor + 0.96;

    // A tie goes to the even cell. Where that is the higher, the bound moves down by one float.
    bounds -= abs(bounds) * (mirrored ? vec3(0.0, 7.2e-8, 0.0) : vec3(7.2e-8, 0.0, 7.2e-8));
    bounds *= SMALL * SHARP;
    float along_sign = sign(along_factor);
    along_factor = abs(along_factor) * SMALL;
    across_factor *= SMALL;

    vec3 past = vec3(0.0); // Set pixels past each bound, give or take the same number.
    vec2 sure = vec2(0.0);
    for (int stretch = 0; stretch < STRETCHES; stretch++) {
        float along = float(stretch * STEPS);
        if (is_busy(offset, slope, along)) {
            for (int i = 0; i < STEPS; i++) {
                float across = floor(offset + slope * along);
                float base = saturate(along * along_factor);
                for (int done = 1; done <= (UNIT_CELLS == 1 ? 1 : MOST_WINDOWS); done++) {
                    vec4 set = window(across, along);
                    vec4 rho = saturate((across + txe_lane) * across_factor) + base * along_sign;
#if UNIT_CELLS
                    // Cells are 1 to 1.42 pixels wide, so each pixel is in doubt at one bound.
                    past += set.xyz * saturate(rho.xyz * SHARP - bounds);
                    sure += set.yz;
#else
                    past += vec3(dot(set, saturate(rho * SHARP - bounds.x)),
                                 dot(set, saturate(rho * SHARP - bounds.y)),
                                 dot(set, saturate(rho * SHARP - bounds.z)));
                    across += 4.0;
                    if (float(4 * done) >= pixels)
                        break;
#endif
                }
                along += 1.0;
            }
        }
    }
    vec2 votes = past.xy - past.yz + sure;
    return txe_encode16(mirrored ? votes.yx : votes);
}
