// The mean of what each pixel covers, which lies within TEXELS x ROWS of the source. WHOLE_X and
// WHOLE_Y are the scale where that is a small whole number: the weights are then constants.

uniform vec2 scale; // Source pixels for each of ours.

// How much of the pixel that starts at `at` lies between `from` and `to`.
#define COVERED(at, from, to) max(min(to, at + 1.0) - max(from, at), 0.0)

vec4 column_sum(vec2 at, float top) {
    vec4 sum = vec4(0.0);
    for (int j = 0; j < ROWS; j++) {
#if WHOLE_Y
        sum += txe_levels(src, src_size, at);
#else
        sum += txe_levels(src, src_size, at) * COVERED(float(j), top, top + scale.y);
#endif
        at.y += 1.0;
    }
    return sum;
}

vec4 shade() {
    const float lanes = float(TXE_LANES);
    const vec4 lane = txe_lane * float(TXE_LANES / 4);
    vec2 start = (txe_here - 0.5) * scale;
#if WHOLE_X
    vec2 first = vec2(start.x, floor(start.y));
    vec4 left = lane * float(WHOLE_X), right = left + float(WHOLE_X);
#else
    vec2 first = floor(start);
    vec4 left = (start.x - first.x) * lanes + lane * scale.x;
    vec4 right = min(left + scale.x, src_size.x - first.x * lanes);
#endif
    vec4 sum = vec4(0.0);
    for (int i = 0; i < TEXELS; i++) {
        vec4 column = column_sum(first + vec2(float(i) + 0.5, 0.5), start.y - first.y);
#if TXE_LANES == 4
        for (int k = 0; k < 4; k++)
            sum += column[k] * COVERED(float(4 * i + k), left, right);
#else
        sum += column * COVERED(float(i), left, right);
#endif
    }
    return sum / (scale.x * scale.y) + TXE_NUDGE;
}
