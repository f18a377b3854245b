// The FAST-9 score of each corner, and 0 elsewhere.

uniform float threshold;

vec4 texel(float dx, float dy) {
    return txe_sample(src, src_size, txe_here + vec2(dx, dy));
}

// An arc of nine starts in one half of the ring, and ends opposite its start in the other. So both
// halves are read side by side, a pixel at a time, and little has to be kept.
struct arcs {
    vec4 darkest, lightest; // Of this half so far.
    vec4 light, dark;       // The best bound on an arc that has started in the other half.
};

void extend(inout arcs these, vec4 own, vec4 opposite) {
    these.darkest = min(these.darkest, own);
    these.lightest = max(these.lightest, own);
    these.light = min(max(these.light, these.darkest), opposite);
    these.dark = max(min(these.dark, these.lightest), opposite);
}

void take(inout arcs right, inout arcs left, vec4 on_right, vec4 on_left) {
    extend(right, on_right, on_left);
    extend(left, on_left, on_right);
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

    arcs right = arcs(r0, r0, min(r0, r8), max(r0, r8)), left = arcs(r8, r8, right.light, right.dark);
    take(right, left, RIGHT_1(-3.0), LEFT_1(3.0));
    take(right, left, RIGHT_2(-2.0), LEFT_2(2.0));
    take(right, left, RIGHT_3(-1.0), LEFT_3(1.0));
    take(right, left, r4, r12);
    take(right, left, RIGHT_3(1.0), LEFT_3(-1.0));
    take(right, left, RIGHT_2(2.0), LEFT_2(-2.0));
    take(right, left, RIGHT_1(3.0), LEFT_1(-3.0));
    vec4 best = max(max(right.light, left.light) - centre, centre - min(right.dark, left.dark));
    vec4 score = best * 255.0 - 1.0, x = txe_lane_x();
    vec4 inside = step(3.0, x) * step(x, vec4(src_size.x - 4.0)) * step(3.0, txe_here.y) *
                  step(txe_here.y, src_size.y - 3.0);
    return score * step(threshold - 0.5, score) * inside;
}
