// The data cost of four disparities: a soft census, two gradients and the absolute difference.
// Both inputs come from stereo_runs.
#include "stereo/stereo_volume.glsl"

uniform sampler2D other;
uniform float search; // Where a match lies: -1 to the left, 1 to the right.
uniform vec2 range;   // The least disparity, and how many there are.

// A census that takes the sign of each difference is all noise on a plain wall. This one clamps.
const float CENSUS_CLAMP = 4.0;
const float OUT_OF_VIEW = 36.0;

// Four pixels in the direction of search, and what lies around each. The census looks two columns
// away, since sensors often differ between odd and even ones.
struct window {
    vec4 centre, before, after, above, below, gradient;
};

window window_at(sampler2D runs, vec2 pixel) {
    vec2 at = pixel + vec2(2.0, 0.0), along = vec2(2.0 * search, 0.0), down = vec2(0.0, 1.0);
    vec4 before = txe_levels(runs, src_size, at - along);
    vec4 after = txe_levels(runs, src_size, at + along);
    return window(vec4(before.zw, after.xy), before, after, txe_levels(runs, src_size, at - down),
                 txe_levels(runs, src_size, at + down),
                 vec4(before.yzw, after.x) - vec4(before.w, after.xyz));
}

vec4 census(vec4 ours, vec4 theirs) {
    return abs(clamp(ours.x, -CENSUS_CLAMP, CENSUS_CLAMP) -
               clamp(theirs, -CENSUS_CLAMP, CENSUS_CLAMP));
}

vec4 shade() {
    vec2 cell = cell_at(txe_here, level_inverse.xy), at = txe_here - cell * level.xy;
    vec4 labels = 4.0 * slice_of(cell) + txe_lane;
    vec4 match_x = at.x + search * (range.x + labels);
    vec2 match = vec2(match_x.x, at.y);

    window ours = window_at(src, at), theirs = window_at(other, match);
    vec4 unlike = census(ours.before - ours.centre, theirs.before - theirs.centre) +
                  census(ours.after - ours.centre, theirs.after - theirs.centre) +
                  census(ours.above - ours.centre, theirs.above - theirs.centre) +
                  census(ours.below - ours.centre, theirs.below - theirs.centre);
    vec4 cost = min(1.5 * unlike, 17.0) + min(abs(ours.gradient.x - theirs.gradient), 6.0) +
                min(abs(ours.below.x - ours.above.x - theirs.below + theirs.above), 6.0) +
                0.5 * min(abs(ours.centre.x - theirs.centre), 14.0);
    cost += 0.25; // Costs are in halves, so this settles ties.

    cost = mix(vec4(OUT_OF_VIEW), cost, step(0.0, match_x) * step(match_x, vec4(level.x)));
    return max(cost, 255.0 * step(range.y, labels));
}
