// A mosaic of equilateral triangles, each in the colour at its centre.
//     texeleye run test: shader:file=examples/kernels/triangles.frag:side=32 --frames 1 -o out.png

uniform float side = 20.0; // Pixels.

// In these slanted axes, each unit square is two triangles.
const mat2 to_pixels = mat2(1.0, 0.0, 0.5, 0.8660254);
const mat2 to_grid = mat2(1.0, 0.0, -0.5773503, 1.1547005);

void main() {
    vec2 at = to_grid * (txe_position + 0.5) / side, within = fract(at);
    vec2 centre = floor(at) + (within.x + within.y < 1.0 ? 1.0 : 2.0) / 3.0;
    gl_FragColor = txe_pixel_at(floor(to_pixels * centre * side));
}
