// For four radii around this centre, how well the edges on the rim face it.
#include "detect/circle_field.glsl"

uniform vec2 origin; // Of this octave in the target.
uniform vec4 radii;  // 0 for one that is not wanted.
uniform vec4 spokes[SPOKES]; // (cos a, sin a, cos 2a, sin 2a) over half a turn.

// The doubled angles add up to nothing, and so the field's zero drops out.
float votes(vec2 centre, float radius) {
    float sum = 0.0;
    if (radius > 0.0) {
        vec2 reach = radius * src_size.zw;
        for (int i = 0; i < SPOKES; i++) {
            vec2 spoke = spokes[i].xy * reach;
            sum += dot(texture2D(src, centre + spoke).xy + texture2D(src, centre - spoke).xy,
                       spokes[i].zw);
        }
    }
    return sum;
}

vec4 shade() {
    vec2 centre = (txe_here - origin) * src_size.zw;
    return vec4(votes(centre, radii.x), votes(centre, radii.y), votes(centre, radii.z),
                votes(centre, radii.w)) * (255.0 * FIELD_SCALE / float(2 * SPOKES));
}
