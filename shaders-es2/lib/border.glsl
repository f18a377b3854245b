// The values of TXE_BORDER_X and TXE_BORDER_Y, as in txe_border.
#define TXE_REFLECT101 0
#define TXE_REFLECT 1
#define TXE_REPLICATE 2
#define TXE_CONSTANT 3

// Folds whole pixel positions, however far out, into 0 .. length - 1.
vec4 txe_fold(vec4 at, float length, int border) {
    float last = length - 1.0;
    if (border >= TXE_REPLICATE)
        return clamp(at, 0.0, last);
    float period = border == TXE_REFLECT101 ? 2.0 * last : 2.0 * length;
    float mirror = border == TXE_REFLECT101 ? 0.0 : 0.5;
    // Rounding goes either way only on a mirror line, where both ways agree.
    vec4 from_mirror = at + mirror - period * txe_round((at + mirror) / period);
    return abs(from_mirror) - mirror;
}

// 1 where a position shows a pixel, and 0 where it shows the constant border.
vec4 txe_shows(vec4 at, float length, int border) {
    return border == TXE_CONSTANT ? step(0.0, at) * step(at, vec4(length - 1.0)) : vec4(1.0);
}
