// With each column sorted, the median of nine is the middle one of three: the largest low, the
// middle middle and the smallest high.
#pragma fp16_safe
#include "lib/window.glsl"

void order(inout txe_row low, inout txe_row high) {
    txe_row a = low, b = high;
    low = txe_row(min(a.left, b.left), min(a.centre, b.centre), min(a.right, b.right));
    high = txe_row(max(a.left, b.left), max(a.centre, b.centre), max(a.right, b.right));
}

vec4 middle_of(vec4 a, vec4 b, vec4 c) {
    return max(min(a, b), min(max(a, b), c));
}

vec4 shade() {
    txe_row low = txe_row_beside(-1.0), middle = txe_row_at(txe_here.y), high = txe_row_beside(1.0);
    order(low, middle);
    order(middle, high);
    order(low, middle);
    low = txe_bordered(low);
    middle = txe_bordered(middle);
    high = txe_bordered(high);
    return middle_of(max(max(low.left, low.centre), low.right),
                     middle_of(middle.left, middle.centre, middle.right),
                     min(min(high.left, high.centre), high.right));
}
