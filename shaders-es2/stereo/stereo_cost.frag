// The data cost of four disparities: a soft census, two gradients and the absolute difference.
// Both inputs come from stereo_runs.
#include "stereo/stereo_volume.glsl"

uniform sampler2D other;
uniform float search; // Where a match lies: -1 to the left, 1 to the right.
uniform vec2 range;   // The least disparity, and how many there are.

// A census that takes the sign of each difference is all noise on a plain wall. This one clamps.
const float CENSUS_CLAMP = 4.0;
const float OUT_OF_VIEW = 36.0;

// The window takes every second column: sensors often differ between odd and even ones.
struct row {
    vec4 before, centre, after, gradient;
};

row row_at(sampler2D runs, vec2 at) {
    vec4 before = txe_levels(runs, src_size, at + vec2(2.0 - 2.0 * search, 0.0));
    vec4 after = txe_levels(runs, src_size, at + vec2(2.0 + 2.0 * search, 0.0));
    return row(before, vec4(before.zw, after.xy), after,
               vec4(before.yzw, after.x) - vec4(before.w, after.xyz));
}

vec4 census(vec4 ours, vec4 our_centre, vec4 theirs, vec4 their_centre) {
    return abs(clamp(ours.x - our_centre.x, -CENSUS_CLAMP, CENSUS_CLAMP) -
               clamp(theirs - their_centre, -CENSUS_CLAMP, CENSUS_CLAMP));
}

vec4 census_of_row(row ours, vec4 our_centre, row theirs, vec4 their_centre) {
    return census(ours.before, our_centre, theirs.before, their_centre) +
           census(ours.centre, our_centre, theirs.centre, their_centre) +
           census(ours.after, our_centre, theirs.after, their_centre);
}

vec4 shade() {
    vec2 cell = cell_at(txe_here, level_inverse.xy), at = txe_here - cell * level.xy;
    vec4 labels = 4.0 * slice_of(cell) + txe_lane;
    vec4 match_x = at.x + search * (range.x + labels);
    vec2 match = vec2(match_x.x, at.y);

    row ours = row_at(src, at), theirs = row_at(other, match);
    vec4 cost = min(abs(ours.gradient.x - theirs.gradient), 6.0) +
                0.5 * min(abs(ours.centre.x - theirs.centre), 14.0);
    vec4 unlike = census_of_row(ours, ours.centre, theirs, theirs.centre), downwards = vec4(0.0);
    for (int dy = -1; dy <= 1; dy += 2) {
        row our_row = row_at(src, at + vec2(0, dy)), their_row = row_at(other, match + vec2(0, dy));
        unlike += census_of_row(our_row, ours.centre, their_row, theirs.centre);
        downwards += float(dy) * (our_row.centre.x - their_row.centre);
    }
    cost += min(0.75 * unlike, 17.0) + min(abs(downwards), 6.0);
    cost += 0.125; // Costs are in quarters, so this settles ties.

    cost = mix(vec4(OUT_OF_VIEW), cost, step(0.0, match_x) * step(match_x, vec4(level.x)));
    return max(cost, 255.0 * step(range.y, labels));
}
