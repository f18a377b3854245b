/* The edges that the rays of one guess cross, and how they compare with a circle. */
#ifndef TXE_RIM_H
#define TXE_RIM_H

#include "detect/circle.h"

/* The distance of a crossing that is not there. */
constexpr float TXE_NOWHERE = 1e6F;

enum {
    TXE_LEAST_ARC = 8 /* Rays. A straight edge faces at most six. */
};

/* A set of rays is a uint64_t. */
static_assert(TXE_RAYS == 64, "one bit for each ray");
#define txe_count_rays(rays) __builtin_popcountll(rays)
#define txe_first_ray(rays) __builtin_ctzll(rays)

static inline uint64_t txe_turn_rays(uint64_t rays, int steps) {
    return rays << (steps & 63) | rays >> (-steps & 63);
}

typedef struct {
    const txe_rim_fitter *fitter;
    float clutter;
    float distance[TXE_CROSSING_KINDS][TXE_RAYS]; /* From the guess's centre. */
    float untaken[TXE_CROSSING_KINDS][TXE_RAYS];  /* The same, until a rim takes the edge. */
    float tilt[TXE_CROSSING_KINDS][TXE_RAYS];
    float strength[TXE_CROSSING_KINDS][TXE_RAYS];
} txe_rim_edges;

/* The centre is measured from the guess's. */
typedef struct {
    float x, y, radius;
    int falls; /* 0 or 1, as the lowest bit of a kind of crossing. */
} txe_rim_model;

/* For each ray, the crossing that suits a model best. */
typedef struct {
    int32_t kind[TXE_RAYS]; /* -1 if none does. */
    float error[TXE_RAYS], tilt_error[TXE_RAYS];
    uint64_t rays; /* Those that see the rim. */
} txe_rim_matches;

void txe_rim_decode(txe_rim_edges *edges, const txe_rim_fitter *fitter, const txe_rays *rays,
                    float radius);

/* A rough circle through the untaken edges. False if none has a chance of being a rim. */
bool txe_rim_seed(txe_rim_model *model, const txe_rim_edges *edges);

/* A leniency above 1 widens what counts as lying on the circle and facing its centre. */
void txe_rim_match(txe_rim_matches *matches, const txe_rim_edges *edges, txe_rim_model model,
                   float leniency);

#endif
