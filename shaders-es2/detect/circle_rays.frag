// A row for each guess at a circle. Each fragment follows one ray through the inner or the outer
// half of a band around the guess, and finds the best edge that rises, or that falls. The result
// is a txe_crossing: see src/detect/circle.h, which also sets the constants.
#include "lib/numbers.glsl"

#define MOST_STEPS 128

uniform sampler2D guesses;
uniform vec4 guesses_size;
uniform vec2 band; // The width of each half: a part of the radius, and pixels more.

float guess(float column) {
    return txe_decode24(txe_bytes(guesses, guesses_size, vec2(column, txe_here.y))) / 16.0;
}

vec4 shade() {
    float kind = floor(txe_here.x / float(RAYS));
    float angle = (txe_here.x - 0.5 - kind * float(RAYS)) * (6.2831853 / float(RAYS));
    vec2 ahead = vec2(cos(angle), sin(angle));
    float radius = guess(2.5), width = band.x * radius + band.y;
    float stride = max(width / float(MOST_STEPS - 6), 1.0);
    float start = kind < 1.5 ? radius - width : radius;

    // In colour, the channel that changes most says which way an edge goes. The weights keep pure
    // colours, and colours of equal brightness, from being ties.
    vec3 rising = vec3(1.0, 2.2, 0.45) * (kind == 0.0 || kind == 2.0 ? 1.0 : -1.0);

    // Two tracks side by side: their sum changes across an edge, and their difference if it tilts.
    float apart = clamp(0.05 * radius, 1.0, 3.0);
    vec2 aside = vec2(-ahead.y, ahead.x) * apart * src_size.zw;
    vec2 centre = (vec2(guess(0.5), guess(1.5)) + 0.5) * src_size.zw;
    ahead *= src_size.zw;

    vec3 sum_1 = vec3(0.0), sum_2 = vec3(0.0), difference_1 = vec3(0.0), difference_2 = vec3(0.0);
    float strength_1 = 0.0, strength_2 = 0.0, tilt_1 = 0.0, merit_1 = 0.0;
    float best_merit = 0.0, clutter = 0.0, steps = 0.0;
    vec3 best = vec3(0.0);
    float distance = -2.0 * stride; // From `start`. The edge under test lies two strides back.
    for (int i = 0; i < MOST_STEPS; i++) {
        vec2 at = centre + ahead * (start + distance);
        vec3 left = texture2D(src, at + aside).rgb, right = texture2D(src, at - aside).rgb;
        vec3 across = (left + right - sum_2) * (255.0 / 4.0) / stride;
        vec3 along = (left - right + 2.0 * difference_1 + difference_2) * (255.0 / 8.0) / apart;
        float energy = dot(across, across) + 1e-6, strength = sqrt(energy / 3.0);
        float tilt = dot(along, across) / energy;

        if (i >= 4) {
            clutter += dot(along, along);
            steps += 1.0;
            if (merit_1 > best_merit && strength_1 > strength_2 && strength_1 >= strength) {
                float shift = 0.5 * (strength - strength_2) / (2.0 * strength_1 - strength - strength_2);
                best = vec3(distance + (shift - 2.0) * stride, tilt_1, strength_1);
                best_merit = merit_1;
            }
        }
        if (distance > width + stride)
            break;
        merit_1 = dot(across * across * across, rising) > 0.0 ? strength * (1.0 - 2.0 * tilt * tilt) : 0.0;
        tilt_1 = tilt;
        strength_2 = strength_1;
        strength_1 = strength;
        sum_2 = sum_1;
        sum_1 = left + right;
        difference_2 = difference_1;
        difference_1 = left - right;
        distance += stride;
    }
    vec2 found = centre + ahead * (start + best.x);
    bool inside = found.x > 0.0 && found.y > 0.0 && found.x < 1.0 && found.y < 1.0;
    return vec4((best.x / width + 0.25) * 170.0, 128.0 + 128.0 * best.y, inside ? 4.0 * best.z : 0.0,
                8.0 * sqrt(clutter / (3.0 * steps)));
}
