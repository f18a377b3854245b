// A ninth of a whole number is never near a tie, so small errors change no result.
#pragma fp16_safe
#include "lib/window.glsl"

vec4 shade() {
    txe_row sides = txe_row_sum(txe_row_beside(-1.0), 1.0, txe_row_beside(1.0), 1.0);
    txe_row row = txe_bordered(txe_row_sum(sides, 1.0, txe_row_at(txe_here.y), 1.0));
#if TXE_HIGHP
    return (row.left + row.centre + row.right) / 9.0;
#else
    // 16-bit floats hold whole numbers up to 2048, so take a rough mean out of each column.
    vec4 rough = floor((row.left + row.centre + row.right) / 9.0), share = 3.0 * rough;
    return rough + txe_round(((row.left - share) + (row.centre - share) + (row.right - share)) / 9.0);
#endif
}
