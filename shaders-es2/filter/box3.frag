// A ninth of a whole number is never near a tie, so small errors change no result.
#include "lib/window.glsl"

vec4 shade() {
    txe_row sides = txe_row_sum(txe_row_beside(-1.0), 1.0, txe_row_beside(1.0), 1.0);
    txe_row row = txe_bordered(txe_row_sum(sides, 1.0, txe_row_at(txe_here.y), 1.0));
    return (row.left + row.centre + row.right) / 9.0;
}
