// The 5x5 median of packed grey. The four windows share sorted columns and merged pairs of them.
// That does less work than four medians would, and keeps few enough numbers alive for vc4.
#pragma fp16_safe
#include "filter/span.glsl"

// One comparator of a sorting network.
#define ORDER(a, b) spare = min(a, b); b = max(a, b); a = spare

struct five {
    float a, b, c, d, e;
};

struct ten {
    five low, high;
};

five sorted(five v) {
    float spare;
    ORDER(v.a, v.b); ORDER(v.d, v.e); ORDER(v.c, v.e); ORDER(v.c, v.d); ORDER(v.a, v.d);
    ORDER(v.a, v.c); ORDER(v.b, v.e); ORDER(v.b, v.d); ORDER(v.b, v.c);
    return v;
}

// Batcher's odd-even merge.
ten merged(five p, five q) {
    float spare;
    ORDER(p.a, q.a); ORDER(p.e, q.e); ORDER(p.e, q.a); ORDER(p.c, q.c);
    ORDER(p.c, p.e); ORDER(q.a, q.c);
    ORDER(p.b, q.b); ORDER(p.d, q.d); ORDER(p.d, q.b);
    ORDER(p.b, p.c); ORDER(p.d, p.e); ORDER(q.a, q.b); ORDER(q.c, q.d);
    return ten(p, q);
}

five odd_places(ten v) {
    return five(v.low.a, v.low.c, v.low.e, v.high.b, v.high.d);
}

five even_places(ten v) {
    return five(v.low.b, v.low.d, v.high.a, v.high.c, v.high.e);
}

// The medians of two windows that share 20 pixels. Only the 8th to the 13th of those can be a
// median, so the compiler drops much of the last merge.
vec2 medians(five left, ten p, ten q, five right) {
    ten odd = merged(odd_places(p), odd_places(q)), even = merged(even_places(p), even_places(q));
    float spare;
    ORDER(even.low.d, odd.low.e); ORDER(even.low.e, odd.high.a); ORDER(even.high.a, odd.high.b);
    vec2 median = min(vec2(odd.high.b), max(vec2(left.a, right.a), even.high.a));
    median = min(median, max(vec2(left.b, right.b), odd.high.a));
    median = min(median, max(vec2(left.c, right.c), even.low.e));
    median = min(median, max(vec2(left.d, right.d), odd.low.e));
    return min(median, max(vec2(left.e, right.e), even.low.d));
}

#define COLUMN(side) sorted(five(a.side, b.side, c.side, d.side, e.side))

vec4 shade() {
    span a = span_at(txe_here.y - 2.0), b = span_at(txe_here.y - 1.0), c = span_at(txe_here.y);
    span d = span_at(txe_here.y + 1.0), e = span_at(txe_here.y + 2.0);
    five third = COLUMN(left.z), sixth = COLUMN(right.y);
    ten centre = merged(COLUMN(left.w), COLUMN(right.x));
    return 255.0 * vec4(medians(COLUMN(left.x), merged(COLUMN(left.y), third), centre, sixth),
                        medians(third, centre, merged(sixth, COLUMN(right.z)), COLUMN(right.w)));
}
