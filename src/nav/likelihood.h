/* A map's likelihood field on the GPU, and the weighing of poses against it. */
#ifndef TXE_NAV_LIKELIHOOD_H
#define TXE_NAV_LIKELIHOOD_H

#include "base/buffer.h"
#include "core/image.h"
#include "nav/geometry.h"

enum {
    TXE_WEIGHED_POINTS = 96,
    TXE_FIELD_MARGIN = 8, /* Cells around the map. */
};

/* In metres from the grid's origin, along its axes. The yaw is from -pi to pi. */
typedef struct {
    float x, y, yaw;
} txe_particle;

/* As likelihood_weigh.frag writes it. */
typedef struct {
    uint16_t cost; /* Up to 255 for each point. */
    uint8_t points_on_walls;
    uint8_t is_misplaced;
} txe_verdict;

typedef struct {
    txe_image field;
    double resolution;
    float points[TXE_WEIGHED_POINTS][2];
    int readings; /* Those of the scan that count. */
    txe_buffer packed, verdicts;
} txe_likelihood;

/* Free it even after a failure. */
txe_status txe_likelihood_init(txe_likelihood *likelihood, txe_context *ctx, const txe_grid *grid,
                               double deviation);
void txe_likelihood_free(txe_likelihood *likelihood);

void txe_likelihood_take_scan(txe_likelihood *likelihood, const txe_scan *scan);

/* A broad model forgives being a few decimetres off. The verdicts last until the next call. */
txe_status txe_likelihood_weigh(const txe_verdict **out, txe_likelihood *likelihood,
                                const txe_particle *particles, int count, bool broad);

/* From 0 for a perfect fit. A misplaced robot counts as a few stray readings. */
static inline int txe_verdict_cost(txe_verdict verdict) {
    return verdict.cost + verdict.is_misplaced * 255 * (TXE_WEIGHED_POINTS / 16);
}

/* Times a cost, the negative logarithm of the scan's likelihood. */
double txe_likelihood_sharpness(const txe_likelihood *likelihood);

#endif
