// The distance between a row of a patch and the same row at this cell's offset.
#include "filter/denoise_cell.glsl"

#define TEXELS ((2 * RADIUS + 7) / 4)

uniform vec2 panel_size;
uniform float scale; // Makes 255 the distance at which a whole patch's weight is 0.

vec4 shade() {
    vec2 cell = this_cell(), offset = offset_of(cell);
    float whole_texels = floor(offset.x * 0.25), panel = offset.x - 4.0 * whole_texels;
    vec2 own = txe_here - cell * cell_size + vec2(0.0, search - max(offset.y, 0.0));
    vec2 other = own + vec2(whole_texels + panel * panel_size.x, offset.y);
    own *= src_size.zw;
    other *= src_size.zw;

    float squares[4 * TEXELS];
    for (int i = 0; i < TEXELS; i++) {
        vec4 sum = vec4(0.0);
        for (int channel = 0; channel < CHANNELS; channel++) {
            vec2 shift = vec2(i, float(channel) * panel_size.y) * src_size.zw;
            vec4 difference = texture2D(src, own + shift) - texture2D(src, other + shift);
            sum += difference * difference;
        }
        for (int lane = 0; lane < 4; lane++)
            squares[4 * i + lane] = sum[lane];
    }

    // Each lane's row is the one before it, moved on by a pixel.
    vec4 rows = vec4(0.0);
    for (int i = 0; i <= 2 * RADIUS; i++)
        rows.x += squares[i];
    for (int lane = 1; lane < 4; lane++)
        rows[lane] = rows[lane - 1] + (squares[2 * RADIUS + lane] - squares[lane - 1]);
    return clamp(rows * scale, 0.0, 255.0);
}
