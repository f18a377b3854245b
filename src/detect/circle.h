/* The steps of finding circles: guess from votes, cast rays around each guess, fit rims, merge. */
#ifndef TXE_CIRCLE_H
#define TXE_CIRCLE_H

#include "detect/detector.h"
#include "detect/sparse.h"

enum {
    TXE_RAYS = 64,
    TXE_CROSSING_KINDS = 4, /* Rising and falling in the band's inner half, then in its outer. */
    TXE_MOST_OCTAVES = 16,
};

/* Each half of the band around a guess is a part of its radius wide, and some pixels more. */
typedef struct {
    float part, pixels;
} txe_band;

/* Where a ray crosses an edge, as circle_rays.frag writes it. */
typedef struct {
    uint8_t place;    /* 42.5 at the start of the half band, and 212.5 at its end. */
    uint8_t tilt;     /* 128 + 128 tan of the angle from the ray to the edge's normal. */
    uint8_t strength; /* The gradient along the ray, in quarter levels; 0 if there is no edge. */
    uint8_t clutter;  /* The RMS gradient across the ray, in eighths of a level. */
} txe_crossing;

typedef struct {
    txe_crossing crossings[TXE_CROSSING_KINDS][TXE_RAYS];
} txe_rays;

/* The votes of every octave of radii lie side by side in one image. */
typedef struct {
    int first, last;
    txe_rect places[TXE_MOST_OCTAVES];
    txe_spots peaks; /* Most votes first. */
} txe_circle_guesses;

/* `smooth` is a blurred colour image. */
txe_status txe_guess_circles(txe_circle_guesses *guesses, const txe_image *smooth, float min_radius,
                             float max_radius, float min_score);

txe_circle txe_circle_guess(const txe_circle_guesses *guesses, int index);

/* One edge that runs around a circle. */
typedef struct {
    txe_circle circle;
    float strength;  /* The mean gradient, in levels for each pixel. */
    bool is_outline; /* The circle lies midway between this edge and another. */
    bool is_convincing;
} txe_rim;

enum {
    TXE_MOST_RIMS_OF_GUESS = 3
};

/* What the guesses of a batch share. */
typedef struct {
    float x[TXE_RAYS], y[TXE_RAYS]; /* The rays' directions. */
    txe_band band;
    int least_rays;
} txe_rim_fitter;

txe_rim_fitter txe_rim_fitter_make(txe_band band, float least_score);

/* Fits the rims that the rays of one guess cross, and returns their number. */
int txe_fit_rims(txe_rim rims[TXE_MOST_RIMS_OF_GUESS], const txe_rim_fitter *fitter,
                 const txe_rays *rays, txe_circle guess);

/* Makes one circle of the rims that belong together. Reorders them, and returns the number. */
int txe_merge_rims(txe_circle *circles, txe_rim *rims, int count);

#endif
