// Keeps the scores that beat all eight neighbours. Those near the edge are 0, so it needs no border.
#include "lib/window.glsl"

vec4 shade() {
    txe_row above = txe_row_at(txe_here.y - 1.0), below = txe_row_at(txe_here.y + 1.0);
    txe_row here = txe_row_at(txe_here.y);
    vec4 left = max(max(above.left, below.left), here.left);
    vec4 right = max(max(above.right, below.right), here.right);
    vec4 best = max(max(left, right), max(above.centre, below.centre));
    return here.centre * step(best + 0.5, here.centre);
}
