// Moves each unknown value to where the image bends least. Of the four lines through the pixel,
// the flatter ones count for more, so edges stay sharper.
#include "math/fill_value.glsl"

#define RELAXATION 0.7
#define MOMENTUM 0.6

uniform sampler2D earlier;

// Adds the line's weighted move and its weight to `sum`, and its two neighbours to `range`.
void follow(vec2 direction, float share, float here, inout vec2 sum, inout vec2 range) {
    float before = value_at(src, txe_here - direction).x;
    float after = value_at(src, txe_here + direction).x;
    vec4 slopes = vec4(before - value_at(src, txe_here - 2.0 * direction).x, here - before,
                       after - here, value_at(src, txe_here + 2.0 * direction).x - after);
    float weight = share * inversesqrt(dot(slopes.xw, slopes.xw) +
                                       (after - before) * (after - before) + 1.0);
    sum += weight * vec2(dot(slopes, vec4(1.0, -3.0, 3.0, -1.0)) * (1.0 / 6.0), 1.0);
    range = vec2(min(range.x, min(before, after)), max(range.y, max(before, after)));
}

vec4 shade() {
    vec2 here = value_at(src, txe_here), sum = vec2(0.0), range = vec2(65535.0, 0.0);
    follow(vec2(1.0, 0.0), 2.0, here.x, sum, range);
    follow(vec2(0.0, 1.0), 2.0, here.x, sum, range);
    follow(vec2(1.0, 1.0), 1.0, here.x, sum, range);
    follow(vec2(1.0, -1.0), 1.0, here.x, sum, range);
    float moved = here.x + RELAXATION * sum.x / sum.y +
                  MOMENTUM * (here.x - value_at(earlier, txe_here).x);
    // Staying within its neighbours, no value overshoots at an edge.
    return store_value(here.y > 0.0 ? here.x : clamp(moved, range.x, range.y), here.y);
}
