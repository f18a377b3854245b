// The 3x3 window in `src`, with the pass's border, in one program: the pass states no reach.
// The same code serves grey and colour, since each lane gets its own neighbours.
//
// Combine rows first and call txe_bordered last: in a grey row the three vectors share all but
// two of their numbers, so the work on them is done once.
#include "lib/border.glsl"

struct txe_row {
    vec4 left, centre, right;
};

// The row through `y`, not yet right at the left and right edges.
txe_row txe_row_at(float y) {
    vec4 left = txe_levels(src, src_size, vec2(txe_here.x - 1.0, y));
    vec4 centre = txe_levels(src, src_size, vec2(txe_here.x, y));
    vec4 right = txe_levels(src, src_size, vec2(txe_here.x + 1.0, y));
#if TXE_LANES == 4
    return txe_row(vec4(left.w, centre.xyz), centre, vec4(centre.yzw, right.x));
#else
    return txe_row(left, centre, right);
#endif
}

txe_row txe_row_sum(txe_row a, float a_weight, txe_row b, float b_weight) {
    return txe_row(a.left * a_weight + b.left * b_weight, a.centre * a_weight + b.centre * b_weight,
                   a.right * a_weight + b.right * b_weight);
}

// The row above, with a `dy` of -1, or below, with 1.
txe_row txe_row_beside(float dy) {
    float y = txe_here.y + dy;
    bool outside = dy < 0.0 ? y < 0.0 : y > src_size.y;
#if TXE_BORDER_Y == TXE_REFLECT101
    return txe_row_at(outside ? txe_here.y - dy : y);
#elif TXE_BORDER_Y == TXE_CONSTANT
    txe_row row = txe_row_at(y);
    return txe_row_sum(row, outside ? 0.0 : 1.0, row, 0.0);
#else
    return txe_row_at(y);
#endif
}

txe_row txe_bordered(txe_row row) {
#if TXE_BORDER_X == TXE_REFLECT101
    vec4 before_first = row.right, after_last = row.left;
#elif TXE_BORDER_X == TXE_CONSTANT
    vec4 before_first = vec4(0.0), after_last = vec4(0.0);
#else
    vec4 before_first = row.centre, after_last = row.centre;
#endif
    bool first = txe_here.x < 1.0;
    bvec4 last = equal(txe_lane_x(), vec4(src_size.x - 1.0));
#if TXE_LANES == 4
    row.left.x = first ? before_first.x : row.left.x;
#else
    row.left = first ? before_first : row.left;
#endif
    row.right = vec4(last.x ? after_last.x : row.right.x, last.y ? after_last.y : row.right.y,
                     last.z ? after_last.z : row.right.z, last.w ? after_last.w : row.right.w);
    return row;
}
