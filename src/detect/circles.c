#include <texeleye/filter.h>

#include <endian.h>
#include <math.h>
#include <string.h>

#include "core/convert.h"
#include "core/draw.h"
#include "core/transfer.h"
#include "detect/circle.h"
#include "shaders.h"

enum {
    BLUR_SIZE = 5,
    LEAST_BATCH = 256,
    MOST_BATCH = 1024,
    PIXELS_FOR_EACH_GUESS = 1024,
};

/* The wide band holds a rim wherever it lies in the guess's cell. A stronger edge there can hide
 * it from a ray, so a rim that was seen in part gets a second look, through the narrow band. */
static const txe_band wide = {0.25F, 1.5F}, narrow = {0.06F, 2};
constexpr float FIRST_LOOK_PART = 0.7F; /* Of min_score. */
constexpr double WHOLE_SCORE = 0.9;
constexpr double SAME_RIM_PART = 0.14; /* Of the radius, as is the next. */
constexpr double SAME_LOOK_PART = 0.04;

typedef struct {
    const txe_hough_circles_opts *opts;
    float max_radius;
    txe_image smooth, batch;
    txe_circle_guesses guesses;
    txe_rim *rims;
    int count;
    int fruitless; /* Guesses since the last that held a new rim. */
} search;

/* It depends on the image alone, so that a steady loop makes no textures. */
static int batch_size(const txe_image *photo) {
    int size = photo->shape.width * photo->shape.height / PIXELS_FOR_EACH_GUESS;
    return txe_min(txe_clamp(size, LEAST_BATCH, MOST_BATCH),
                   txe_context_info(photo->ctx).max_texture_size);
}

/* The GPU gets whole sixteenths of a pixel, and so the guess is rounded to them. */
static uint32_t to_sixteenths(double *pixels) {
    double count = floor(16 * *pixels + 0.5);
    *pixels = count / 16;
    return htole32((int32_t)count);
}

static txe_status cast_rays(const txe_rays **rays, search *s, txe_circle *guesses, int count,
                            txe_band band) {
    int size = batch_size(&s->smooth);
    void *texels = txe_scratch(s->smooth.ctx, TXE_SCRATCH_TEXELS, size * sizeof **rays);
    if (!texels)
        return TXE_ERR_MEMORY;
    uint32_t (*table)[3] = memset(texels, 0, size * sizeof *table);
    for (int i = 0; i < count; i++) {
        table[i][0] = to_sixteenths(&guesses[i].x);
        table[i][1] = to_sixteenths(&guesses[i].y);
        table[i][2] = to_sixteenths(&guesses[i].radius);
    }
    TXE_TRY(txe_write_texels(&s->batch, (txe_shape){TXE_FORMAT_INT24, 3, size}, table, 0));
    txe_rect used = {0, 0, TXE_CROSSING_KINDS * TXE_RAYS, count};
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_circle_rays,
        .dst = &s->batch,
        .shape = {TXE_FORMAT_TEXELS, used.width, size},
        .inputs = {{"src", &s->smooth}, {"guesses", &s->batch}},
        .linear = 1,
        .defines = {{"RAYS", TXE_RAYS}},
        .uniforms = {TXE_UNIFORM("band", band.part, band.pixels)},
        .region = used,
    }));
    *rays = texels;
    return txe_read_region(texels, &s->batch, used);
}

static bool is_near(txe_circle a, txe_circle b, double part) {
    double reach = part * b.radius;
    return fabs(a.x - b.x) < reach && fabs(a.y - b.y) < reach && fabs(a.radius - b.radius) < reach;
}

/* Whether a rim with at least this score lies where the circle does. It only saves work, so it may
 * forget the early ones, which keeps a crowd from taking quadratic time. */
static bool is_known(const search *s, txe_circle circle, double least_score) {
    for (const txe_rim *rim = s->rims + txe_max(s->count - MOST_BATCH, 0); rim < s->rims + s->count;
         rim++)
        if (is_near(rim->circle, circle, SAME_RIM_PART) && rim->circle.score >= least_score)
            return true;
    return false;
}

/* Several guesses lead to each rim, and one second look is enough for all of them. */
static int add_second_look(txe_circle *looks, int count, txe_circle rim) {
    for (int i = 0; i < count; i++) {
        if (is_near(looks[i], rim, SAME_LOOK_PART)) {
            looks[i] = rim.score > looks[i].score ? rim : looks[i];
            return count;
        }
    }
    looks[count] = rim;
    return count + 1;
}

/* Adds the convincing rims to the search's. Replaces the guesses with the rims seen in part. */
static txe_status look(search *s, txe_circle *guesses, int *count, txe_band band,
                       float least_score) {
    const txe_rays *rays;
    TXE_TRY(cast_rays(&rays, s, guesses, *count, band));
    s->rims = txe_scratch(s->smooth.ctx, TXE_SCRATCH_WORK,
                          (s->count + *count * TXE_MOST_RIMS_OF_GUESS) * sizeof *s->rims);
    if (!s->rims)
        return TXE_ERR_MEMORY;
    txe_rim_fitter fitter = txe_rim_fitter_make(band, least_score);
    int partial = 0;
    for (int i = 0; i < *count; i++) {
        if (is_known(s, guesses[i], WHOLE_SCORE))
            continue;
        txe_rim rims[TXE_MOST_RIMS_OF_GUESS];
        int found = txe_fit_rims(rims, &fitter, &rays[i], guesses[i]);
        for (int j = 0; j < found; j++) {
            if (!rims[j].is_convincing || rims[j].circle.score < s->opts->min_score)
                continue;
            if (!is_known(s, rims[j].circle, 0))
                s->fruitless = txe_min(s->fruitless, *count - 1 - i);
            s->rims[s->count++] = rims[j];
        }
        if (found && rims[0].circle.score < fmax(WHOLE_SCORE, s->opts->min_score))
            partial = add_second_look(guesses, partial, rims[0].circle);
    }
    *count = partial;
    return TXE_OK;
}

static txe_status fit_batch(search *s, int first, int count) {
    txe_circle *guesses = txe_scratch(s->smooth.ctx, TXE_SCRATCH_MORE, count * sizeof *guesses);
    if (!guesses)
        return TXE_ERR_MEMORY;
    for (int i = 0; i < count; i++)
        guesses[i] = txe_circle_guess(&s->guesses, first + i);
    s->fruitless += count;
    TXE_TRY(look(s, guesses, &count, wide, FIRST_LOOK_PART * s->opts->min_score));
    return count ? look(s, guesses, &count, narrow, s->opts->min_score) : TXE_OK;
}

/* Guesses come with the most votes first, and the search ends when many in a row hold no new rim.
 */
static txe_status find_rims(search *s, const txe_image *photo) {
    txe_gaussian_opts blur = {.size = BLUR_SIZE, .border = TXE_BORDER_REPLICATE};
    TXE_TRY(txe_gaussian(&s->smooth, photo, &blur));
    TXE_TRY(txe_to_colour(&s->smooth, &s->smooth));
    TXE_TRY(txe_guess_circles(&s->guesses, &s->smooth, s->opts->min_radius, s->max_radius,
                              s->opts->min_score));
    int size = batch_size(photo), total = s->guesses.peaks.count;
    for (int first = 0; first < total && s->fruitless < size / 2; first += size)
        TXE_TRY(fit_batch(s, first, txe_min(size, total - first)));
    return TXE_OK;
}

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

static int best_circle_first(const void *any_a, const void *any_b) {
    const txe_circle *a = any_a, *b = any_b;
    if (a->score != b->score)
        return compare(b->score, a->score);
    return a->radius != b->radius ? compare(b->radius, a->radius) : compare(a->x, b->x);
}

static txe_status list_circles(txe_found *found, txe_context *ctx, const search *s) {
    txe_circle *circles = txe_scratch(ctx, TXE_SCRATCH_MORE, s->count * sizeof *circles);
    if (!circles)
        return TXE_ERR_MEMORY;
    int merged = txe_merge_rims(circles, s->rims, s->count), count = 0;
    for (int i = 0; i < merged; i++) {
        /* A circle at the very end of the range may measure a little outside it. */
        double radius = fmin(fmax(circles[i].radius, s->opts->min_radius), s->max_radius);
        if (fabs(radius - circles[i].radius) < 0.75) {
            circles[count] = circles[i];
            circles[count++].radius = radius;
        }
    }
    return txe_found_best(found, ctx, circles, count, s->opts->max, sizeof *circles,
                          best_circle_first);
}

static txe_status find(txe_found *found, const txe_image *photo, const void *any_opts) {
    const txe_hough_circles_opts *opts = any_opts;
    int width = photo->shape.width, height = photo->shape.height;
    float usual = fmaxf((float)txe_min(width, height) / 2, opts->min_radius);
    search s = {.opts = opts,
                .max_radius = opts->max_radius > 0 ? opts->max_radius : usual,
                .smooth = txe_image_empty(photo->ctx),
                .batch = txe_image_empty(photo->ctx)};
    s.max_radius = fminf(s.max_radius, (float)txe_max(width, height));
    if (s.max_radius < opts->min_radius)
        return TXE_OK;
    TXE_TRY(txe_check_working_size(photo, "circles", width, height, "shrink the image"));
    txe_status status = find_rims(&s, photo);
    txe_image_reset(&s.smooth);
    txe_image_reset(&s.batch);
    return status == TXE_OK && s.count ? list_circles(found, photo->ctx, &s) : status;
}

static const txe_field fields[] = {{"x", 1}, {"y", 1}, {"radius", 1}, {"score", 1}};

static double *describe(double *values, const void *items, int index) {
    const txe_circle *circle = (const txe_circle *)items + index;
    *values++ = circle->x;
    *values++ = circle->y;
    *values++ = circle->radius;
    *values++ = circle->score;
    return values;
}

TXE_DEFINE_DETECTOR(circle, hough_circles)

static txe_status check(txe_context *ctx, const void *any_opts) {
    const txe_hough_circles_opts *opts = any_opts;
    if (opts->max_radius == 0 || opts->max_radius >= opts->min_radius)
        return TXE_OK;
    return txe_fail(ctx, TXE_ERR_ARGUMENT,
                    "circles: max_radius is %g, which is below min_radius (%g)", opts->max_radius,
                    opts->min_radius);
}

static const txe_option options[] = {
    TXE_OPTION(FLOAT, txe_hough_circles_opts, min_radius, .help = "in pixels", .initial = 10,
               .min = 3, .max = TXE_MAX_SIDE),
    TXE_OPTION(FLOAT, txe_hough_circles_opts, max_radius,
               .help = "in pixels; 0 is half the image's shorter side", .min = 3,
               .max = TXE_MAX_SIDE),
    TXE_OPTION(FLOAT, txe_hough_circles_opts, min_score,
               .help = "the part of the rim that must be seen", .initial = 0.55, .min = 0.25,
               .max = 1),
    TXE_MAX_OPTION(txe_hough_circles_opts, 1000),
};

const txe_op txe_op_circles = {
    .info = {"circles", "Find the circles in a photo", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT,
             .examples = {"circles:min_radius=10:max_radius=40", "circles:min_radius=3"}},
    .opts_size = sizeof(txe_hough_circles_opts),
    .check = check,
    TXE_DETECTOR_STAGE,
};
