/* Several guesses find each rim, and a coin or a ball has lesser rims beside its own. */
#include <math.h>
#include <stdlib.h>

#include "detect/circle.h"

/* Rims that stay this close to each other are one circle: pixels, or a part of the radius. */
constexpr double SAME_PIXELS = 4.5;
constexpr double SAME_PART = 0.12;

/* Within this part of its radius, a rim can have lesser ones that are only pieces of it. */
constexpr double RELATED_PART = 0.65;
constexpr double WHOLE_SCORE = 0.85;

static double centres_apart(txe_circle a, txe_circle b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static double merit(const txe_rim *rim) {
    return rim->circle.score * sqrtf(rim->is_outline ? 2 * rim->strength : rim->strength);
}

static bool is_better(const txe_rim *a, const txe_rim *b) {
    double lead = merit(a) - merit(b);
    return lead != 0 ? lead > 0 : a < b;
}

static double closeness(txe_circle circle) {
    return fmax(SAME_PIXELS, SAME_PART * circle.radius);
}

static bool is_same(txe_circle a, txe_circle b) {
    return fmax(centres_apart(a, b), fabs(a.radius - b.radius)) < closeness(a);
}

/* A partial rim that runs along a better one, or a faint one that marks its face. */
static bool is_piece_of(const txe_rim *rim, const txe_rim *whole) {
    double apart = centres_apart(rim->circle, whole->circle);
    double smaller = fabs(whole->circle.radius - rim->circle.radius);
    if (rim->circle.score > WHOLE_SCORE || fmax(apart, smaller) > RELATED_PART * rim->circle.radius)
        return false;
    return smaller - apart < closeness(rim->circle) / 2 || rim->strength < whole->strength / 2;
}

static int top_first(const void *any_a, const void *any_b) {
    const txe_rim *a = any_a, *b = any_b;
    return (a->circle.y > b->circle.y) - (a->circle.y < b->circle.y);
}

static bool has_better(const txe_rim *rim, const txe_rim *rims, int count) {
    txe_circle circle = rim->circle;
    double reach = fmax(SAME_PIXELS, RELATED_PART * circle.radius);
    const txe_rim *other = rim;
    while (other > rims && other[-1].circle.y > circle.y - reach)
        other--;
    for (; other < rims + count && other->circle.y < circle.y + reach; other++)
        if (fabs(other->circle.x - circle.x) < reach && is_better(other, rim) &&
            (is_same(other->circle, circle) || is_piece_of(rim, other)))
            return true;
    return false;
}

int txe_merge_rims(txe_circle *circles, txe_rim *rims, int count) {
    qsort(rims, count, sizeof *rims, top_first);
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (!has_better(&rims[i], rims, count))
            circles[kept++] = rims[i].circle;
    return kept;
}
