// A block of colour pixels from its three channels, which lie one below the other.

uniform vec2 origin; // The block's first pixel.
uniform float channel_rows;

vec4 shade() {
    vec2 at = txe_here - 0.5 - origin, down = vec2(0.0, channel_rows);
    return vec4(txe_grey(src, src_size, at), txe_grey(src, src_size, at + down),
                txe_grey(src, src_size, at + 2.0 * down), 255.0);
}
