// How many pixels of one patch lie above each of four levels. A patch has 8 by 8 such fragments.
// Most need not look, since their levels are outside the patch's range.
//
// A GPU skips work only where neighbouring fragments all do, so neighbours have near levels and
// near patches: the target is a grid of panels, each with CELL by CELL fragments for every patch.

uniform sampler2D ranges;
uniform vec4 ranges_size;

vec4 shade() {
    vec2 cell = floor(txe_here / float(CELL));
    vec2 panel = floor((cell + 0.5) * ranges_size.zw);
    vec2 place = cell - panel * ranges_size.xy;
    vec2 in_cell = txe_here - 0.5 - cell * float(CELL);
    float group = dot(panel, vec2(CELL * CELL, 8 * CELL)) + dot(in_cell, vec2(1, CELL));
    vec4 edges = (4.0 * group + txe_lane + 0.5) / 255.0;

    vec2 range = txe_sample(ranges, ranges_size, place + 0.5).xy;
    if (edges.w < range.x)
        return vec4(4 * PATCH_X * PATCH_Y);
    if (edges.x > range.y)
        return vec4(0.0);

    vec2 at = (place * vec2(PATCH_X, PATCH_Y) + 0.5) * src_size.zw;
    // A steep ramp is a step in one multiply-add, where step() costs two.
    vec4 shifts = 0.5 - 510.0 * edges, above = vec4(0.0);
    for (int j = 0; j < PATCH_Y; j++) {
        for (int i = 0; i < PATCH_X; i++) {
            vec4 texel = texture2D(src, vec2(at.x + float(i) * src_size.z, at.y));
            for (int lane = 0; lane < 4; lane++)
                above += clamp(texel[lane] * 510.0 + shifts, 0.0, 1.0);
        }
        at.y += src_size.w;
    }
    return above;
}
