// The FAST-9 score of each corner, and 0 elsewhere.

uniform float threshold;

vec4 texel(float dx, float dy) {
    return txe_sample(src, src_size, txe_here + vec2(dx, dy));
}

// The least and the greatest of some pixels on the ring.
vec2 both(vec2 a, vec2 b) {
    return vec2(min(a.x, b.x), max(a.y, b.y));
}

// The greatest least, and the least greatest.
vec2 either(vec2 a, vec2 b) {
    return vec2(max(a.x, b.x), min(a.y, b.y));
}

// The two arcs of nine that share eight pixels.
vec2 arcs(vec2 four, vec2 next_four, float before, float after) {
    return both(both(four, next_four), either(vec2(before), vec2(after)));
}

// How far the best arc of nine lies above or below the centre. The ring runs through a, b, c, d.
float contrast(float centre, vec4 a, vec4 b, vec4 c, vec4 d) {
    vec2 p0 = both(a.xx, a.yy), p1 = both(a.zz, a.ww), p2 = both(b.xx, b.yy), p3 = both(b.zz, b.ww);
    vec2 p4 = both(c.xx, c.yy), p5 = both(c.zz, c.ww), p6 = both(d.xx, d.yy), p7 = both(d.zz, d.ww);
    vec2 q0 = both(p0, p1), q2 = both(p2, p3), q4 = both(p4, p5), q6 = both(p6, p7);
    vec2 best = either(either(arcs(q0, q2, d.w, c.x), arcs(q2, q4, a.w, d.x)),
                       either(arcs(q4, q6, b.w, a.x), arcs(q6, q0, c.w, b.x)));
    vec2 q1 = both(p1, p2), q3 = both(p3, p4), q5 = both(p5, p6), q7 = both(p7, p0);
    best = either(best, either(either(arcs(q1, q3, a.y, c.z), arcs(q3, q5, b.y, d.z)),
                               either(arcs(q5, q7, c.y, a.z), arcs(q7, q1, d.y, b.z))));
    return max(best.x - centre, centre - best.y);
}

// Four pixels of a row, starting `dx` from this fragment's first.
#define LEFT_3(dy) vec4(texel(-1.0, dy).yzw, texel(0.0, dy).x)
#define LEFT_2(dy) vec4(texel(-1.0, dy).zw, texel(0.0, dy).xy)
#define LEFT_1(dy) vec4(texel(-1.0, dy).w, texel(0.0, dy).xyz)
#define RIGHT_1(dy) vec4(texel(0.0, dy).yzw, texel(1.0, dy).x)
#define RIGHT_2(dy) vec4(texel(0.0, dy).zw, texel(1.0, dy).xy)
#define RIGHT_3(dy) vec4(texel(0.0, dy).w, texel(1.0, dy).xyz)

vec4 shade() {
    vec4 centre = texel(0.0, 0.0);
    vec4 r0 = texel(0.0, -3.0), r4 = RIGHT_3(0.0), r8 = texel(0.0, 3.0), r12 = LEFT_3(0.0);

    // Any arc of nine holds one of every two opposite pixels. Most of an image fails here.
    vec4 bound = max(min(max(r0, r8), max(r4, r12)) - centre, centre - max(min(r0, r8), min(r4, r12)));
    if (max(max(bound.x, bound.y), max(bound.z, bound.w)) * 255.0 < threshold + 0.5)
        return vec4(0.0);

    vec4 r1 = RIGHT_1(-3.0), r2 = RIGHT_2(-2.0), r3 = RIGHT_3(-1.0);
    vec4 r5 = RIGHT_3(1.0), r6 = RIGHT_2(2.0), r7 = RIGHT_1(3.0);
    vec4 r9 = LEFT_1(3.0), r10 = LEFT_2(2.0), r11 = LEFT_3(1.0);
    vec4 r13 = LEFT_3(-1.0), r14 = LEFT_2(-2.0), r15 = LEFT_1(-3.0);
    vec4 best;
    for (int i = 0; i < 4; i++)
        best[i] = contrast(centre[i], vec4(r0[i], r1[i], r2[i], r3[i]),
                           vec4(r4[i], r5[i], r6[i], r7[i]), vec4(r8[i], r9[i], r10[i], r11[i]),
                           vec4(r12[i], r13[i], r14[i], r15[i]));
    vec4 score = best * 255.0 - 1.0, x = txe_lane_x();
    vec4 inside = step(3.0, x) * step(x, vec4(src_size.x - 4.0)) * step(3.0, txe_here.y) *
                  step(txe_here.y, src_size.y - 3.0);
    return score * step(threshold - 0.5, score) * inside;
}
