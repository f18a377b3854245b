// With each column sorted, the median of nine is the middle one of three: the largest low, the
// middle middle and the smallest high.
#pragma fp16_safe
#include "lib/window.glsl"

void order(inout txe_row low, inout txe_row high) {
    txe_row a = low, b = high;
    low = txe_row(min(a.left, b.left), min(a.centre, b.centre), min(a.right, b.right));
    high = txe_row(max(a.left, b.left), max(a.centre, b.centre), max(a.right, b.right));
}

// Clamping already repeats a colour pixel. When a grey row ends with a whole texel, the lanes
// stay each other's neighbours and share their comparisons.
txe_row replicated(txe_row row) {
#if TXE_LANES == 4 && WHOLE_TEXELS
    row.left.x = txe_here.x < 1.0 ? row.centre.x : row.left.x;
    row.right.w = txe_here.x > src_size.x / 4.0 - 1.0 ? row.centre.w : row.right.w;
#elif TXE_LANES == 4
    row = txe_bordered(row);
#endif
    return row;
}

vec4 middle_of(vec4 a, vec4 b, vec4 c) {
    return max(min(a, b), min(max(a, b), c));
}

vec4 shade() {
    txe_row low = txe_row_beside(-1.0), middle = txe_row_at(txe_here.y), high = txe_row_beside(1.0);
    order(low, middle);
    order(middle, high);
    order(low, middle);
    low = replicated(low);
    middle = replicated(middle);
    high = replicated(high);
    return middle_of(max(max(low.left, low.centre), low.right),
                     middle_of(middle.left, middle.centre, middle.right),
                     min(min(high.left, high.centre), high.right));
}
