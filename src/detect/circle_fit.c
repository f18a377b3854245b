/* Fits circles to the edges that the rays of one guess cross, and scores them.
 *
 * A ray sees the rim if it crosses an edge that lies on the circle and faces its centre. Only long
 * arcs of such rays count: a straight edge cannot face one point for long, nor can noise. */
#include <math.h>

#include "detect/circle.h"

enum {
    SEED_SPACING = 4,
    REFITS = 3,
    LEAST_ARC = 8, /* Rays. A straight edge faces at most six. */
};

#define NOWHERE 1e6F
#define LEAST_STRENGTH 1.5F /* Levels for each pixel: a sharp step of about 5. */
#define STRENGTH_OVER_CLUTTER 2.5F
#define MOST_TILT 0.27F   /* The tangent of 15 degrees. */
#define SLACK_PIXELS 0.5F /* How far a rim may stray from its circle. */
#define SLACK_PART 0.06F
#define OTHER_WAY_COST 0.5F /* Of an edge that falls on a rim that rises; a miss costs 1. */
#define OVAL_LENIENCY 3
#define WIDEST_OUTLINE 6.5F /* Pixels. */
#define MOST_STRAIGHTNESS 0.5F
#define LEAST_EVIDENCE 62

typedef struct {
    const txe_rim_fitter *fitter;
    float clutter;
    float distance[TXE_CROSSING_KINDS][TXE_RAYS]; /* From the guess's centre, or NOWHERE. */
    float untaken[TXE_CROSSING_KINDS][TXE_RAYS];  /* The same, until a rim takes the edge. */
    float tilt[TXE_CROSSING_KINDS][TXE_RAYS];
    float strength[TXE_CROSSING_KINDS][TXE_RAYS];
} edges;

/* The centre is measured from the guess's. */
typedef struct {
    float x, y, radius;
    int falls; /* 0 or 1, as the lowest bit of a kind of crossing. */
} model;

/* For each ray, the crossing that suits a model best. */
typedef struct {
    int kind[TXE_RAYS]; /* -1 if none does. */
    float error[TXE_RAYS], tilt_error[TXE_RAYS];
} matches;

txe_rim_fitter txe_rim_fitter_make(txe_band band, float least_score) {
    txe_rim_fitter fitter = {.band = band, .least_rays = (int)ceilf(least_score * TXE_RAYS)};
    for (int i = 0; i < TXE_RAYS; i++) {
        fitter.x[i] = (float)cos(2 * M_PI * i / TXE_RAYS);
        fitter.y[i] = (float)sin(2 * M_PI * i / TXE_RAYS);
    }
    return fitter;
}

/* An object has texture on one side of its rim at least as often as not, so take the calmer. */
static float clutter_of(const txe_rays *rays) {
    int sum = 0;
    for (int i = 0; i < TXE_RAYS; i++)
        sum += txe_min(rays->crossings[0][i].clutter, rays->crossings[2][i].clutter);
    return (float)sum / (8 * TXE_RAYS);
}

static void decode(edges *e, const txe_rays *rays, float radius) {
    e->clutter = clutter_of(rays);
    float width = e->fitter->band.part * radius + e->fitter->band.pixels;
    float least = fmaxf(LEAST_STRENGTH, STRENGTH_OVER_CLUTTER * e->clutter);
    for (int kind = 0; kind < TXE_CROSSING_KINDS; kind++) {
        float start = radius - (kind < 2 ? 1.25F : 0.25F) * width;
        for (int i = 0; i < TXE_RAYS; i++) {
            txe_crossing crossing = rays->crossings[kind][i];
            float strength = (float)crossing.strength / 4;
            e->strength[kind][i] = strength;
            e->tilt[kind][i] = (float)(crossing.tilt - 128) / 128;
            e->distance[kind][i] = e->untaken[kind][i] =
                start + (float)crossing.place * (width / 170) + (strength < least ? NOWHERE : 0);
        }
    }
}

static int count_rays_with_edges(const edges *e) {
    int count = 0;
    for (int i = 0; i < TXE_RAYS; i++)
        count += (e->untaken[0][i] < NOWHERE / 2) | (e->untaken[1][i] < NOWHERE / 2) |
                 (e->untaken[2][i] < NOWHERE / 2) | (e->untaken[3][i] < NOWHERE / 2);
    return count;
}

/* Where each ray meets the model, and the tilt that an edge has there. */
static void predict(float *restrict distance, float *restrict tilt, const txe_rim_fitter *fitter,
                    model m) {
    for (int i = 0; i < TXE_RAYS; i++) {
        float aside = m.x * fitter->y[i] - m.y * fitter->x[i];
        tilt[i] = aside * (1 / m.radius);
        distance[i] = m.radius + m.x * fitter->x[i] + m.y * fitter->y[i] - aside * tilt[i] / 2;
    }
}

static float slack_of(model m) {
    return SLACK_PIXELS + SLACK_PART * m.radius;
}

/* How many rays agree with a model, counting near misses in part. */
static float support(const edges *e, model m) {
    float distance[TXE_RAYS], tilt[TXE_RAYS], gain[TXE_RAYS] = {0}, sum[4] = {0};
    predict(distance, tilt, e->fitter, m);
    float per_pixel = 1 / slack_of(m), per_tilt = 0.7F / MOST_TILT;
    for (int kind = 0; kind < TXE_CROSSING_KINDS; kind++) {
        float most = kind % 2 == m.falls ? 1 : 1 - OTHER_WAY_COST;
        for (int i = 0; i < TXE_RAYS; i++) {
            float off = (e->untaken[kind][i] - distance[i]) * per_pixel;
            float turned = (e->tilt[kind][i] - tilt[i]) * per_tilt;
            float value = most - off * off - turned * turned;
            gain[i] = value > gain[i] ? value : gain[i];
        }
    }
    for (int i = 0; i < TXE_RAYS; i += 4)
        for (int j = 0; j < 4; j++)
            sum[j] += gain[i + j];
    return sum[0] + sum[1] + sum[2] + sum[3];
}

static float stronger_distance(const edges *e, int ray, int falls) {
    ray %= TXE_RAYS;
    bool outer = e->untaken[falls][ray] > NOWHERE / 2 ||
                 (e->untaken[2 + falls][ray] < NOWHERE / 2 &&
                  e->strength[2 + falls][ray] > e->strength[falls][ray]);
    return e->untaken[2 * outer + falls][ray];
}

/* Tries circles through three edges a quarter turn apart, which a third of the rim can hide only
 * some of. Returns the support of the best. */
static float seed(model *best, const edges *e) {
    float most = 0;
    for (int ray = 0; ray < TXE_RAYS; ray += SEED_SPACING) {
        for (int falls = 0; falls < 2; falls++) {
            float a = stronger_distance(e, ray, falls);
            float b = stronger_distance(e, ray + TXE_RAYS / 4, falls);
            float c = stronger_distance(e, ray + TXE_RAYS / 2, falls);
            if (a + b + c > NOWHERE / 2 || a < 1 || b < 1 || c < 1)
                continue;
            float ahead = (a - c) / 2, aside = (b - a * c / b) / 2;
            float x = e->fitter->x[ray], y = e->fitter->y[ray];
            model m = {ahead * x - aside * y, ahead * y + aside * x,
                       sqrtf((a + c) * (a + c) / 4 + aside * aside), falls};
            float value = support(e, m);
            if (value > most) {
                most = value;
                *best = m;
            }
        }
    }
    return most;
}

static void match(matches *found, const edges *e, model m, float leniency) {
    float distance[TXE_RAYS], tilt[TXE_RAYS], cost[TXE_RAYS];
    predict(distance, tilt, e->fitter, m);
    float slack = leniency * slack_of(m), most_tilt = sqrtf(leniency) * MOST_TILT,
          noise = e->clutter;
    for (int i = 0; i < TXE_RAYS; i++) {
        found->kind[i] = -1;
        found->error[i] = found->tilt_error[i] = 0;
        cost[i] = NOWHERE;
    }
    for (int kind = 0; kind < TXE_CROSSING_KINDS; kind++) {
        float extra = kind % 2 == m.falls ? 0 : OTHER_WAY_COST * slack + 1;
        for (int i = 0; i < TXE_RAYS; i++) {
            float error = e->untaken[kind][i] - distance[i], turned = e->tilt[kind][i] - tilt[i];
            /* Noise turns a weak edge further than a strong one. */
            bool faces = (fabsf(turned) - most_tilt) * e->strength[kind][i] < noise;
            bool better = faces & (fabsf(error) < slack) & (fabsf(error) + extra < cost[i]);
            found->kind[i] = better ? kind : found->kind[i];
            found->error[i] = better ? error : found->error[i];
            found->tilt_error[i] = better ? turned : found->tilt_error[i];
            cost[i] = better ? fabsf(error) + extra : cost[i];
        }
    }
}

static uint64_t turn(uint64_t rays, int steps) {
    return rays << steps | rays >> (-steps & 63);
}

/* The rays that lie in long smooth arcs, as bits. An arc may skip single rays. */
static uint64_t rays_in_arcs(const matches *found, model m, float leniency) {
    float most_step = 0.5F + 0.025F * leniency * m.radius;
    uint64_t seen = 0, linked = 0; /* A link joins a ray to the next. */
    for (int i = 0; i < TXE_RAYS; i++) {
        if (found->kind[i] < 0)
            continue;
        seen |= UINT64_C(1) << i;
        for (int gap = 1; gap <= 2; gap++) {
            int next = (i + gap) % TXE_RAYS;
            bool same_way = (found->kind[next] ^ found->kind[i]) % 2 == 0;
            if (found->kind[next] >= 0 &&
                fabsf(found->error[next] - found->error[i]) < (same_way ? most_step : 0.5F))
                linked |= turn(gap == 1 ? 1 : 3, i);
        }
    }
    uint64_t ends = linked, arcs = 0;
    for (int i = 1; i < LEAST_ARC - 1; i++)
        ends &= turn(linked, i);
    for (int i = -1; i < LEAST_ARC - 1; i++)
        arcs |= turn(ends, -i & 63);
    return arcs & seen;
}

/* One step of least squares on the given rays, in which outliers weigh little. */
static bool refit(model *m, const matches *found, uint64_t rays, const txe_rim_fitter *fitter) {
    float spread = 0;
    for (uint64_t left = rays; left; left &= left - 1)
        spread += fabsf(found->error[__builtin_ctzll(left)]);
    spread = 3 * spread / (float)__builtin_popcountll(rays) + 0.1F;

    float n = 0, x = 0, y = 0, xx = 0, xy = 0, error = 0, x_error = 0, y_error = 0;
    for (uint64_t left = rays; left; left &= left - 1) {
        int i = __builtin_ctzll(left);
        float off = found->error[i], weight = 1 / (spread * spread + off * off);
        float wx = weight * fitter->x[i], wy = weight * fitter->y[i];
        n += weight, x += wx, y += wy, xx += wx * fitter->x[i], xy += wx * fitter->y[i];
        error += weight * off, x_error += wx * off, y_error += wy * off;
    }
    float a = xx - x * x / n, b = xy - x * y / n, c = n - xx - y * y / n;
    float u = x_error - x * error / n, v = y_error - y * error / n, determinant = a * c - b * b;
    if (!(determinant > 1e-3F * n * n))
        return false;
    float dx = (c * u - b * v) / determinant, dy = (a * v - b * u) / determinant;
    m->x += dx;
    m->y += dy;
    m->radius += (error - x * dx - y * dy) / n;
    return m->radius > 1;
}

/* About 1 on the sides of a polygon, whose normal stays put as the ray turns, and 0 on a circle. */
static float straightness(const matches *found, uint64_t rays) {
    uint64_t pairs = rays & turn(rays, 1);
    float sum = 0;
    for (uint64_t left = pairs; left; left &= left - 1) {
        int i = __builtin_ctzll(left);
        float change = found->tilt_error[(i + TXE_RAYS - 1) % TXE_RAYS] - found->tilt_error[i];
        change *= TXE_RAYS / (2 * (float)M_PI);
        sum += change > 1 ? 1 : change < -1 ? -1 : change;
    }
    return sum / (float)txe_max(__builtin_popcountll(pairs), 1);
}

/* Texture makes small, partial, rough and faint rims by chance, but hardly ever one that does well
 * on most of these counts. docs/detection.md says how the powers were chosen. */
static bool is_convincing(const txe_rim *rim, float roughness, float clutter, float straight) {
    float score = (float)rim->circle.score, contrast = fminf(rim->strength / (clutter + 0.3F), 16);
    float evidence = powf(score, 1.5F) * (float)rim->circle.radius / (roughness + 0.1F) *
                     powf(contrast, 0.6F) * expf(-fmaxf(straight, 0));
    return straight < MOST_STRAIGHTNESS && evidence > LEAST_EVIDENCE;
}

/* A drawn outline has a second rim close by, which faces the other way and is about as strong.
 * Returns how far outside this one it lies, or 0 if there is none. */
static float outline_width(const edges *e, const matches *found, uint64_t rays) {
    int needed = __builtin_popcountll(rays) * 2 / 3, count[2] = {0};
    float sum[2] = {0};
    for (; rays; rays &= rays - 1) {
        int i = __builtin_ctzll(rays), kind = found->kind[i];
        float nearest = WIDEST_OUTLINE;
        for (int other = 1 - kind % 2; other < TXE_CROSSING_KINDS; other += 2) {
            float width = e->distance[other][i] - e->distance[kind][i];
            float ratio = e->strength[other][i] / e->strength[kind][i];
            if (fabsf(width) < fabsf(nearest) && ratio > 0.6F && ratio < 1 / 0.6F)
                nearest = width;
        }
        if (nearest != WIDEST_OUTLINE) {
            count[nearest > 0]++;
            sum[nearest > 0] += nearest;
        }
    }
    int side = count[1] > count[0];
    return count[side] > needed ? sum[side] / (float)count[side] : 0;
}

/* Describes the rim on these rays, and takes its edges away. Returns their mean error. */
static float take_edges(txe_rim *rim, edges *e, const matches *found, uint64_t rays, model m) {
    int count = __builtin_popcountll(rays);
    float strength = 0, error = 0;
    for (; rays; rays &= rays - 1) {
        int i = __builtin_ctzll(rays), kind = found->kind[i];
        strength += e->strength[kind][i];
        error += fabsf(found->error[i]);
        /* An edge in the middle of the band may be in both halves. */
        if (fabsf(e->untaken[kind ^ 2][i] - e->untaken[kind][i]) < 1)
            e->untaken[kind ^ 2][i] = NOWHERE;
        e->untaken[kind][i] = NOWHERE;
    }
    *rim = (txe_rim){.circle = {m.x, m.y, m.radius, (double)count / TXE_RAYS},
                     .strength = strength / (float)count};
    return error / (float)count;
}

/* Refits a model until it settles. Returns the rays that see it, or none. */
static uint64_t settle(model *m, matches *found, const edges *e, float leniency, int least_rays) {
    match(found, e, *m, leniency);
    uint64_t rays = rays_in_arcs(found, *m, leniency);
    for (int round = 0; round < REFITS; round++) {
        if (2 * __builtin_popcountll(rays) < least_rays || !refit(m, found, rays, e->fitter))
            return 0;
        leniency = 1 + (leniency - 1) * (round == 0) / 2;
        match(found, e, *m, leniency);
        rays = rays_in_arcs(found, *m, leniency);
    }
    return __builtin_popcountll(rays) < least_rays ? 0 : rays;
}

static bool take_best_rim(txe_rim *rim, edges *e, int least_rays) {
    model m = {0};
    if (count_rays_with_edges(e) < least_rays || seed(&m, e) <= 0.6F * (float)least_rays)
        return false;
    matches found, found_wider;
    uint64_t rays = settle(&m, &found, e, 1, least_rays);
    if (!rays)
        return false;
    /* A fit can sit on one end of a rim that is slightly oval, and miss the other. */
    int better = txe_max(__builtin_popcountll(rays) + LEAST_ARC / 2, TXE_RAYS * 4 / 5);
    model wider = m;
    uint64_t more = better < TXE_RAYS ? settle(&wider, &found_wider, e, OVAL_LENIENCY, better) : 0;
    if (more) {
        m = wider;
        found = found_wider;
        rays = more;
    }
    float width = outline_width(e, &found, rays);
    m.radius += width / 2;
    float roughness = take_edges(rim, e, &found, rays, m);
    rim->is_outline = width != 0;
    rim->is_convincing = is_convincing(rim, roughness, e->clutter, straightness(&found, rays));
    return true;
}

int txe_fit_rims(txe_rim rims[TXE_MOST_RIMS_OF_GUESS], const txe_rim_fitter *fitter,
                 const txe_rays *rays, txe_circle guess) {
    edges e;
    e.fitter = fitter;
    decode(&e, rays, (float)guess.radius);
    int count = 0;
    for (; count < TXE_MOST_RIMS_OF_GUESS && take_best_rim(&rims[count], &e, fitter->least_rays);
         count++) {
        rims[count].circle.x += guess.x;
        rims[count].circle.y += guess.y;
    }
    return count;
}
