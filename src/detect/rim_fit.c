/* Fits circles to the edges that the rays of one guess cross, and judges them. */
#include <math.h>

#include "detect/rim.h"

enum {
    MOST_REFITS = 3
};

constexpr float SETTLED_PIXELS = 0.25F;
constexpr int OVAL_LENIENCY = 3;
constexpr float WIDEST_OUTLINE = 6.5F; /* Pixels. */
constexpr float MOST_STRAIGHTNESS = 0.5F;
constexpr int LEAST_EVIDENCE = 62;

txe_rim_fitter txe_rim_fitter_make(txe_band band, float least_score) {
    txe_rim_fitter fitter = {.band = band, .least_rays = (int)ceilf(least_score * TXE_RAYS)};
    for (int i = 0; i < TXE_RAYS; i++) {
        fitter.x[i] = (float)cos(2 * M_PI * i / TXE_RAYS);
        fitter.y[i] = (float)sin(2 * M_PI * i / TXE_RAYS);
    }
    return fitter;
}

/* One step of least squares in which outliers weigh little. Returns how far the rim moved, or
 * NaN if the rays do not fix a circle. */
static float refit(txe_rim_model *m, const txe_rim_matches *found, const txe_rim_fitter *fitter) {
    float spread = 0;
    for (uint64_t left = found->rays; left; left &= left - 1)
        spread += fabsf(found->error[txe_first_ray(left)]);
    spread = 3 * spread / (float)txe_count_rays(found->rays) + 0.1F;

    float n = 0, x = 0, y = 0, xx = 0, xy = 0, error = 0, x_error = 0, y_error = 0;
    for (uint64_t left = found->rays; left; left &= left - 1) {
        int i = txe_first_ray(left);
        float off = found->error[i], weight = 1 / (spread * spread + off * off);
        float wx = weight * fitter->x[i], wy = weight * fitter->y[i];
        n += weight, x += wx, y += wy, xx += wx * fitter->x[i], xy += wx * fitter->y[i];
        error += weight * off, x_error += wx * off, y_error += wy * off;
    }
    float a = xx - x * x / n, b = xy - x * y / n, c = n - xx - y * y / n;
    float u = x_error - x * error / n, v = y_error - y * error / n, determinant = a * c - b * b;
    if (!(determinant > 1e-3F * n * n))
        return NAN;
    float dx = (c * u - b * v) / determinant, dy = (a * v - b * u) / determinant;
    m->x += dx;
    m->y += dy;
    float growth = (error - x * dx - y * dy) / n;
    m->radius += growth;
    return m->radius > 1 ? fabsf(dx) + fabsf(dy) + fabsf(growth) : NAN;
}

/* About 1 on the sides of a polygon, whose normal stays put as the ray turns, and 0 on a circle. */
static float straightness(const txe_rim_matches *found) {
    uint64_t pairs = found->rays & txe_turn_rays(found->rays, 1);
    float sum = 0;
    for (uint64_t left = pairs; left; left &= left - 1) {
        int i = txe_first_ray(left);
        float change = found->tilt_error[(i + TXE_RAYS - 1) % TXE_RAYS] - found->tilt_error[i];
        change *= TXE_RAYS / (2 * (float)M_PI);
        sum += change > 1 ? 1 : change < -1 ? -1 : change;
    }
    return sum / (float)txe_max(txe_count_rays(pairs), 1);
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
static float outline_width(const txe_rim_edges *e, const txe_rim_matches *found) {
    int needed = txe_count_rays(found->rays) * 2 / 3, count[2] = {};
    float sum[2] = {};
    for (uint64_t left = found->rays; left; left &= left - 1) {
        int i = txe_first_ray(left), kind = found->kind[i];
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
static float take_edges(txe_rim *rim, txe_rim_edges *e, const txe_rim_matches *found,
                        txe_rim_model m) {
    int count = txe_count_rays(found->rays);
    float strength = 0, error = 0;
    for (uint64_t left = found->rays; left; left &= left - 1) {
        int i = txe_first_ray(left), kind = found->kind[i];
        strength += e->strength[kind][i];
        error += fabsf(found->error[i]);
        /* An edge in the middle of the band may be in both halves. */
        if (fabsf(e->untaken[kind ^ 2][i] - e->untaken[kind][i]) < 1)
            e->untaken[kind ^ 2][i] = TXE_NOWHERE;
        e->untaken[kind][i] = TXE_NOWHERE;
    }
    *rim = (txe_rim){.circle = {m.x, m.y, m.radius, (double)count / TXE_RAYS},
                     .strength = strength / (float)count};
    return error / (float)count;
}

/* Refits a model until it stays put. False if fewer rays see it then. */
static bool settle(txe_rim_model *m, txe_rim_matches *found, const txe_rim_edges *e, float leniency,
                   int least_rays) {
    txe_rim_match(found, e, *m, leniency);
    for (int round = 0; round < MOST_REFITS; round++) {
        /* Matching again gains a few rays, or if it has been lenient, loses some. */
        if (txe_count_rays(found->rays) <
            (leniency > 1 || round > 0 ? least_rays * 7 / 8 : least_rays / 2))
            return false;
        float moved = refit(m, found, e->fitter);
        if (isnan(moved))
            return false;
        leniency = round == 0 ? (leniency + 1) / 2 : 1;
        txe_rim_match(found, e, *m, leniency);
        if (moved < SETTLED_PIXELS && leniency == 1)
            break;
    }
    return txe_count_rays(found->rays) >= least_rays;
}

/* A fit can sit on one end of a rim that is slightly oval, and miss the other. */
static void try_as_oval(txe_rim_model *m, txe_rim_matches *found, const txe_rim_edges *e) {
    int better = txe_max(txe_count_rays(found->rays) + TXE_LEAST_ARC / 2, TXE_RAYS * 4 / 5);
    txe_rim_model wider = *m;
    txe_rim_matches more;
    if (better < TXE_RAYS && settle(&wider, &more, e, OVAL_LENIENCY, better)) {
        *m = wider;
        *found = more;
    }
}

static bool take_best_rim(txe_rim *rim, txe_rim_edges *e) {
    txe_rim_model m;
    txe_rim_matches found;
    if (!txe_rim_seed(&m, e) || !settle(&m, &found, e, 1, e->fitter->least_rays))
        return false;
    try_as_oval(&m, &found, e);
    float width = outline_width(e, &found);
    m.radius += width / 2;
    float roughness = take_edges(rim, e, &found, m);
    rim->is_outline = width != 0;
    rim->is_convincing = is_convincing(rim, roughness, e->clutter, straightness(&found));
    return true;
}

int txe_fit_rims(txe_rim rims[TXE_MOST_RIMS_OF_GUESS], const txe_rim_fitter *fitter,
                 const txe_rays *rays, txe_circle guess) {
    txe_rim_edges e;
    txe_rim_decode(&e, fitter, rays, (float)guess.radius);
    int count = 0;
    while (count < TXE_MOST_RIMS_OF_GUESS && take_best_rim(&rims[count], &e)) {
        rims[count].circle.x += guess.x;
        rims[count].circle.y += guess.y;
        /* The rims that follow are no better. */
        if (!rims[count++].is_convincing)
            break;
    }
    return count;
}
