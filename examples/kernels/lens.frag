// A magnifying glass.
//     texeleye run test: 'shader:file=examples/kernels/lens.frag:centre=[0.3,0.6]' --frames 1 -o out.png

uniform vec2 centre = vec2(0.5); // From 0 to 1 across and down.
uniform float radius = 0.35;     // As a share of the height.
uniform float zoom = 2.5;        // In the middle; it falls to 1 at the rim.

vec4 between_pixels(vec2 at) {
    vec2 first = floor(at), share = at - first;
    vec4 upper = mix(txe_pixel_at(first), txe_pixel_at(first + vec2(1, 0)), share.x);
    vec4 lower = mix(txe_pixel_at(first + vec2(0, 1)), txe_pixel_at(first + vec2(1, 1)), share.x);
    return mix(upper, lower, share.y);
}

void main() {
    vec2 middle = centre * txe_size, offset = txe_position - middle;
    float reach = min(length(offset / (radius * txe_size.y)), 1.0);
    gl_FragColor = between_pixels(middle + offset * mix(1.0 / zoom, 1.0, reach * reach));
}
