// One generation. BORN and SURVIVES are as in txe_life_rule.
#pragma fp16_safe
#include "life/life_cells.glsl"

uniform vec2 board; // Cells.

// Each cell plus its left and right neighbours, digit by digit.
vec4 sums_across(float dy, out vec4 centre) {
    vec2 at = txe_here + vec2(0.0, dy);
    centre = txe_levels(src, src_size, at);
    float left = txe_levels(src, src_size, at - vec2(1.0, 0.0)).w;
    float right = txe_levels(src, src_size, at + vec2(1.0, 0.0)).x;
    return vec4(left, centre.xyz) + centre + vec4(centre.yzw, right);
}

#define BIT(mask, value) float((mask) / (value) - (mask) / (2 * (value)) * 2)
#define CHANGE(at, from, to) if (from != to) alive += (to - from) * step(at - 0.25, key);
#define BIRTH(n, bit) CHANGE(n, BIT(2 * SURVIVES, bit), BIT(BORN, bit))
#define SURVIVAL(n, bit) CHANGE(n + 0.5, BIT(BORN, bit), BIT(SURVIVES, bit))
#define NEIGHBOURS(n, bit) BIRTH(n, bit) SURVIVAL(n, bit)

// The rule is a function of neighbours + self / 2, written as a step wherever it changes. The
// compiler keeps only those: two, for Conway's.
vec4 next(vec4 window, vec4 self) {
    vec4 key = window - 0.5 * self, alive = vec4(0.0);
    NEIGHBOURS(0.0, 1) NEIGHBOURS(1.0, 2) NEIGHBOURS(2.0, 4)
    NEIGHBOURS(3.0, 8) NEIGHBOURS(4.0, 16) NEIGHBOURS(5.0, 32)
    NEIGHBOURS(6.0, 64) NEIGHBOURS(7.0, 128) NEIGHBOURS(8.0, 256)
    return alive;
}

vec4 shade() {
    vec4 columns, unused;
    vec4 above = digits_from(sums_across(-1.0, unused), 64.0);
    vec4 below = sums_across(1.0, unused);
    below -= 4.0 * digits_from(below, 4.0);
    vec4 sums = sums_across(0.0, columns);
    vec4 from1 = digits_from(sums, 4.0), from2 = digits_from(sums, 16.0);
    vec4 sum3 = digits_from(sums, 64.0);
    vec4 sum2 = from2 - 4.0 * sum3, sum1 = from1 - 4.0 * from2, sum0 = sums - 4.0 * from1;

#if WRAP
    vec4 weights = row_weights, inside = vec4(1.0);
#else
    vec2 first = (txe_here - 0.5 - float(MARGIN)) * 4.0;
    vec4 weights = row_weights * within(first.y, board.y), inside = within(first.x, board.x);
#endif
    vec4 result = weights.w * next(sum2 + sum3 + below, take_row(columns, 64.0));
    result += weights.z * next(sum1 + sum2 + sum3, take_row(columns, 16.0));
    result += weights.y * next(sum0 + sum1 + sum2, take_row(columns, 4.0));
    result += weights.x * next(above + sum0 + sum1, columns);
    return result * inside;
}
