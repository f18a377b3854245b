// The third step: the message itself, in time linear in the number of disparities.
#include "stereo/stereo_volume.glsl"
#include "stereo/stereo_whole.glsl"

uniform sampler2D limits;
uniform vec4 limits_size;
uniform float first_row;

vec4 gathered(vec2 at, vec2 cell) {
    return txe_sample(src, src_size, at + cell * message_cell_size());
}

vec4 shade() {
    vec2 here = txe_here - vec2(0.0, first_row);
    vec2 cell = cell_at(here, message_cell_inverse());
    vec2 at = here - cell * message_cell_size();
    vec3 limit = txe_sample(limits, limits_size, at).xyz;

    vec4 same = gathered(at, cell);
    float below = gathered(at, previous_cell(cell)).w, above = gathered(at, next_cell(cell)).x;
    below = slice_of(cell) > 0.5 ? below : 1.0;
    above = slice_of(cell) < slices - 1.5 ? above : 1.0;
    vec4 stepped = min(vec4(below, same.xyz), vec4(same.yzw, above)) + limit.y;
    return 255.0 * min(min(same, stepped) - limit.x, limit.z);
}
