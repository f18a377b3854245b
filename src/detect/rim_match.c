/* A ray sees a rim if it crosses an edge that lies on the circle and faces its centre. Only long
 * arcs of such rays count: a straight edge cannot face one point for long, nor can noise.
 *
 * This is most of the CPU's work on circles, so it handles four rays at a time. */
#include <endian.h>
#include <math.h>
#include <string.h>

#include "detect/rim.h"

constexpr float LEAST_STRENGTH = 1.5F; /* Levels for each pixel: a sharp step of about 5. */
constexpr float STRENGTH_OVER_CLUTTER = 2.5F;
constexpr float MOST_TILT = 0.27F;   /* The tangent of 15 degrees. */
constexpr float SLACK_PIXELS = 0.5F; /* How far a rim may stray from its circle. */
constexpr float SLACK_PART = 0.06F;
/* Of an edge that falls on a rim that rises; a miss costs 1. */
constexpr float OTHER_WAY_COST = 0.5F;
constexpr float LEAST_SUPPORT = 0.6F; /* Of a seed, as a part of the rays that a rim needs. */
constexpr float HOPEFUL_HALF = 0.42F; /* Of the best support, on half of the rays. */
constexpr float AMPLE_SUPPORT = 0.7F * TXE_RAYS;

enum {
    SEEDS = 16,
    SEED_STEP = 5, /* Visits them all, in an order that spreads the first few. */
};

typedef float floats [[gnu::vector_size(16)]];
typedef int32_t ints [[gnu::vector_size(16)]];

static floats load(const void *four) {
    floats values;
    memcpy(&values, four, sizeof values);
    return values;
}

static void store(void *four, floats values) {
    memcpy(four, &values, sizeof values);
}

static float total(floats values) {
    return values[0] + values[1] + values[2] + values[3];
}

static floats choose(ints mask, floats a, floats b) {
    return (floats)((mask & (ints)a) | (~mask & (ints)b));
}

static floats magnitude(floats values) {
    return (floats)((ints)values & INT32_MAX);
}

/* The mask of the four rays from `ray` onwards, as a set. */
static uint64_t rays_of(ints mask, int ray) {
    mask &= (ints){1, 2, 4, 8};
    return (uint64_t)(mask[0] | mask[1] | mask[2] | mask[3]) << ray;
}

/* One byte of each of four crossings, as `offsetof` names it. */
static ints field_of(const txe_crossing *four, size_t offset) {
    int shift = 8 * (int)(BYTE_ORDER == LITTLE_ENDIAN ? offset : 3 - offset);
    return (ints)load(four) >> shift & 255;
}
#define FIELD(four, name)                                                                          \
    __builtin_convertvector(field_of(four, offsetof(txe_crossing, name)), floats)

/* An object often has texture on one side of its rim, so take the calmer side of each ray. */
static float clutter_of(const txe_rays *rays) {
    floats sum = {};
    for (int i = 0; i < TXE_RAYS; i += 4) {
        floats inner = FIELD(rays->crossings[0] + i, clutter);
        floats outer = FIELD(rays->crossings[2] + i, clutter);
        sum += choose(inner < outer, inner, outer);
    }
    return total(sum) / (8 * TXE_RAYS);
}

void txe_rim_decode(txe_rim_edges *edges, const txe_rim_fitter *fitter, const txe_rays *rays,
                    float radius) {
    edges->fitter = fitter;
    edges->clutter = clutter_of(rays);
    float width = fitter->band.part * radius + fitter->band.pixels;
    float least = fmaxf(LEAST_STRENGTH, STRENGTH_OVER_CLUTTER * edges->clutter);
    for (int kind = 0; kind < TXE_CROSSING_KINDS; kind++) {
        float start = radius - (kind < 2 ? 1.25F : 0.25F) * width;
        for (int i = 0; i < TXE_RAYS; i += 4) {
            const txe_crossing *four = rays->crossings[kind] + i;
            floats strength = FIELD(four, strength) / 4;
            floats distance = choose(strength < least, (floats){} + TXE_NOWHERE,
                                     start + FIELD(four, place) * (width / 170));
            store(edges->strength[kind] + i, strength);
            store(edges->tilt[kind] + i, FIELD(four, tilt) / 128 - 1);
            store(edges->distance[kind] + i, distance);
            store(edges->untaken[kind] + i, distance);
        }
    }
}

/* The rays in long enough chains of links. A link joins a ray to the next. */
static uint64_t arcs_of(uint64_t links) {
    uint64_t ends = links, arcs = 0;
    for (int i = 1; i < TXE_LEAST_ARC - 1; i++)
        ends &= txe_turn_rays(links, i);
    for (int i = -1; i < TXE_LEAST_ARC - 1; i++)
        arcs |= txe_turn_rays(ends, -i);
    return arcs;
}

typedef struct {
    floats distance, tilt;
} prediction;

/* Where four rays meet the model, and the tilt that an edge has there. */
static inline prediction predict(const txe_rim_fitter *fitter, txe_rim_model m, int ray) {
    floats x = load(fitter->x + ray), y = load(fitter->y + ray);
    floats aside = m.x * y - m.y * x, tilt = aside * (1 / m.radius);
    return (prediction){m.radius + m.x * x + m.y * y - aside * tilt / 2, tilt};
}

static float slack_of(txe_rim_model m) {
    return SLACK_PIXELS + SLACK_PART * m.radius;
}

/* How many rays agree with a model, counting near misses in part. It looks at every other four,
 * from `first` onwards. */
static float half_support(const txe_rim_edges *edges, txe_rim_model m, int first) {
    float per_pixel = 1 / slack_of(m), per_tilt = 0.7F / MOST_TILT;
    const float most[2] = {1 - OTHER_WAY_COST * (float)m.falls,
                           1 - OTHER_WAY_COST * (float)!m.falls};
    floats sum = {};
    for (int i = first; i < TXE_RAYS; i += 8) {
        prediction on = predict(edges->fitter, m, i);
        floats best = {};
#pragma GCC unroll 4
        for (int kind = 0; kind < TXE_CROSSING_KINDS; kind++) {
            floats off = (load(edges->untaken[kind] + i) - on.distance) * per_pixel;
            floats turned = (load(edges->tilt[kind] + i) - on.tilt) * per_tilt;
            floats gain = most[kind % 2] - off * off - turned * turned;
            best = choose(gain > best, gain, best);
        }
        sum += best;
    }
    return total(sum);
}

/* For each ray, the distance of the stronger of its two edges that go one way. Returns the rays
 * that have one. */
static uint64_t stronger_edges(float *distances, const txe_rim_edges *edges, int falls) {
    uint64_t rays = 0;
    for (int i = 0; i < TXE_RAYS; i += 4) {
        floats inner = load(edges->untaken[falls] + i), outer = load(edges->untaken[2 + falls] + i);
        ints stronger = load(edges->strength[2 + falls] + i) > load(edges->strength[falls] + i);
        floats best = choose((inner > TXE_NOWHERE / 2) | (stronger & (outer < TXE_NOWHERE / 2)),
                             outer, inner);
        store(distances + i, best);
        rays |= rays_of((best < TXE_NOWHERE / 2) & (best > 1), i);
    }
    return rays;
}

/* Through the edges on a ray, and on those a quarter and a half of a turn further. A third of the
 * rim can hide only some such triples. */
static txe_rim_model through_three(const txe_rim_fitter *fitter, const float *distances, int ray,
                                   int falls) {
    float a = distances[ray], b = distances[(ray + TXE_RAYS / 4) % TXE_RAYS];
    float c = distances[(ray + TXE_RAYS / 2) % TXE_RAYS];
    float ahead = (a - c) / 2, aside = (b - a * c / b) / 2, x = fitter->x[ray], y = fitter->y[ray];
    return (txe_rim_model){ahead * x - aside * y, ahead * y + aside * x,
                           sqrtf((a + c) * (a + c) / 4 + aside * aside), falls};
}

/* Whether these rays could be a rim's, however their edges lie. */
static bool could_be_rim(uint64_t rays, int least_rays) {
    uint64_t links = rays | (txe_turn_rays(rays, 1) & txe_turn_rays(rays, -1));
    return txe_count_rays(arcs_of(links & txe_turn_rays(links, -1)) & rays) >= least_rays;
}

bool txe_rim_seed(txe_rim_model *model, const txe_rim_edges *edges) {
    float distances[2][TXE_RAYS];
    uint64_t rays[2] = {stronger_edges(distances[0], edges, 0),
                        stronger_edges(distances[1], edges, 1)};
    int least_rays = edges->fitter->least_rays;
    if (!could_be_rim(rays[0] | rays[1], least_rays))
        return false;

    float least = LEAST_SUPPORT * (float)least_rays, most = least;
    int usual = txe_count_rays(rays[1]) > txe_count_rays(rays[0]);
    for (int way = 0; way < 2; way++) {
        int falls = way ^ usual;
        uint64_t triples = rays[falls] & txe_turn_rays(rays[falls], -TXE_RAYS / 4) &
                           txe_turn_rays(rays[falls], -TXE_RAYS / 2);
        if (!could_be_rim(rays[falls], least_rays / 2))
            continue;
        for (int i = 0; i < SEEDS && most < AMPLE_SUPPORT; i++) {
            int ray = i * SEED_STEP % SEEDS * (TXE_RAYS / SEEDS);
            if (!(triples >> ray & 1))
                continue;
            txe_rim_model tried = through_three(edges->fitter, distances[falls], ray, falls);
            float value = half_support(edges, tried, 0);
            if (value > HOPEFUL_HALF * most)
                value += half_support(edges, tried, 4);
            if (value > most) {
                most = value;
                *model = tried;
            }
        }
    }
    return most > least;
}

/* An arc is smooth, and may skip single rays. Where it turns from rising to falling, as a ball's
 * rim does before a patchy wall, it must not jump at all. */
static uint64_t rays_in_arcs(const txe_rim_matches *matches, float most_step) {
    int32_t kinds[TXE_RAYS + 2];
    float errors[TXE_RAYS + 2];
    memcpy(kinds, matches->kind, sizeof matches->kind);
    memcpy(kinds + TXE_RAYS, matches->kind, 2 * sizeof *kinds);
    memcpy(errors, matches->error, sizeof matches->error);
    memcpy(errors + TXE_RAYS, matches->error, 2 * sizeof *errors);
    uint64_t seen = 0, links[2] = {};
    for (int i = 0; i < TXE_RAYS; i += 4) {
        ints kind = (ints)load(kinds + i);
        seen |= rays_of(kind >= 0, i);
        for (int gap = 1; gap <= 2; gap++) {
            ints next = (ints)load(kinds + i + gap);
            floats step = magnitude(load(errors + i + gap) - load(errors + i));
            ints smooth = (step < 0.5F) | ((((kind ^ next) & 1) == 0) & (step < most_step));
            links[gap - 1] |= rays_of(smooth & ((kind | next) >= 0), i);
        }
    }
    return seen & arcs_of(links[0] | links[1] | txe_turn_rays(links[1], 1));
}

void txe_rim_match(txe_rim_matches *matches, const txe_rim_edges *edges, txe_rim_model model,
                   float leniency) {
    float slack = leniency * slack_of(model), most_tilt = sqrtf(leniency) * MOST_TILT;
    float other_way = OTHER_WAY_COST * slack + 1;
    for (int i = 0; i < TXE_RAYS; i += 4) {
        prediction on = predict(edges->fitter, model, i);
        floats error = {}, tilt_error = {}, least = error + TXE_NOWHERE;
        ints best = {-1, -1, -1, -1};
#pragma GCC unroll 4
        for (int kind = 0; kind < TXE_CROSSING_KINDS; kind++) {
            floats off = load(edges->untaken[kind] + i) - on.distance;
            floats turned = load(edges->tilt[kind] + i) - on.tilt;
            floats cost = magnitude(off) + (kind % 2 == model.falls ? 0 : other_way);
            /* Noise turns a weak edge further than a strong one. */
            ints faces =
                (magnitude(turned) - most_tilt) * load(edges->strength[kind] + i) < edges->clutter;
            ints better = faces & (magnitude(off) < slack) & (cost < least);
            best = (better & kind) | (~better & best);
            error = choose(better, off, error);
            tilt_error = choose(better, turned, tilt_error);
            least = choose(better, cost, least);
        }
        store(matches->kind + i, (floats)best);
        store(matches->error + i, error);
        store(matches->tilt_error + i, tilt_error);
    }
    matches->rays = rays_in_arcs(matches, 0.5F + 0.025F * leniency * model.radius);
}
