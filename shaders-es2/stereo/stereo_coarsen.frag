// Sums blocks of 2x2 pixels in each slice. 255 marks a lane past the last disparity, and stays.

uniform vec2 fine;   // A slice's width and height in `src`.
uniform vec4 coarse; // The same in the target, and their inverses.
uniform vec2 gain_and_cap;

vec4 shade() {
    vec2 cell = floor(txe_here * coarse.zw), corner = 2.0 * (txe_here - cell * coarse.xy) - 0.5;
    vec2 first = cell * fine + corner, last = cell * fine + min(corner + 1.0, fine - 0.5);
    vec4 sum = txe_levels(src, src_size, first) + txe_levels(src, src_size, vec2(last.x, first.y)) +
               txe_levels(src, src_size, vec2(first.x, last.y)) + txe_levels(src, src_size, last);
    vec4 cost = min(sum * gain_and_cap.x + 1.0 / 32.0, gain_and_cap.y);
    return max(cost, 255.0 * step(1019.5, sum));
}
