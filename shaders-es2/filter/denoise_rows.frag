// The distance between a row of a patch and the same row at an offset. The target has a cell for
// one of each two opposite offsets: dy goes across from -search, and dx down from 1. A last
// column has dx = 0, with dy going down from 1.
#include "filter/denoise_window.glsl"

uniform vec2 panel_size;
uniform vec2 cell_size;
uniform float search;
uniform float scale; // Makes 255 the distance at which a whole patch's weight is 0.

vec4 shade() {
    vec2 cell = floor(txe_here / cell_size);
    bool last = cell.x > 2.0 * search;
    float dx = last ? 0.0 : cell.y + 1.0, dy = last ? cell.y + 1.0 : cell.x - search;
    float whole_texels = floor(dx * 0.25);
    vec2 own = txe_here - cell * cell_size + vec2(0.0, search - max(dy, 0.0));
    vec2 other = own + vec2(whole_texels + (dx - 4.0 * whole_texels) * panel_size.x, dy);
    own *= src_size.zw;
    other *= src_size.zw;

    vec4 squares[WINDOW_TEXELS];
    for (int i = 0; i < WINDOW_TEXELS; i++) {
        squares[i] = vec4(0.0);
        for (int channel = 0; channel < CHANNELS; channel++) {
            vec2 shift = vec2(i, float(channel) * panel_size.y) * src_size.zw;
            vec4 difference = texture2D(src, own + shift) - texture2D(src, other + shift);
            squares[i] += difference * difference;
        }
    }
    return window_sums(squares) * scale;
}
