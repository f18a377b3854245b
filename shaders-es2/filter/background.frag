// Moves the background towards the frame in `src`. It is kept as the nearest whole level, and as
// the 256ths by which it differs from that, with 128 added.

uniform sampler2D whole, fraction;
uniform float rate;
uniform float dither; // From 0 to 1, and another in each frame, so that tiny steps add up.
uniform float wants_fraction; // One program makes both parts, so that they agree on the carry.

vec4 shade() {
    vec4 level = txe_bytes(whole, src_size, txe_here);
    vec4 fine = txe_bytes(fraction, src_size, txe_here);
    vec4 gap = (txe_bytes(src, src_size, txe_here) - level) * 256.0 - (fine - 128.0);
    vec4 move = floor(gap * rate);
    fine += move + vec4(greaterThan(gap * rate - move, vec4(dither)));
    vec4 carry = floor(fine / 256.0);
    return wants_fraction > 0.5 ? fine - 256.0 * carry : level + carry;
}
