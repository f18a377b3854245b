/* Which sums a seed stands for. This is part of the file format (docs/sensing.md), so it must
 * never change. */
#ifndef TXE_SAMPLING_H
#define TXE_SAMPLING_H

#include <texeleye/sensing.h>

#include "base/error.h"
#include "base/random.h"

/* The pixels that one sum takes from each of as many columns. */
enum {
    TXE_TERMS = 8
};

/* The pixels from one term of a sum to the next. Across, that is whole 16-bit texels. */
static inline int txe_stride_down(int height) {
    return height / TXE_TERMS;
}

static inline int txe_stride_across(int width) {
    return width / (2 * TXE_TERMS) * 2;
}

/* Walks through the transform of one channel, and stops at each place that is measured. */
typedef struct {
    int x, y;
    int left; /* Measurements. */

    txe_random *random;
    int width, height, count;
    int run, spare, spare_sum; /* Places in a run, and the remainder that makes some longer. */
    int band_top, run_start;   /* The second counts from the start of the band. */
} txe_sampler;

txe_sampler txe_sampler_start(const txe_measurements *measurements, int channel,
                              txe_random *random);

/* In the order of the walk, the sums of the same pixels are neighbours. */
static inline int txe_sampler_place(int order, int stride) {
    return order < TXE_TERMS * stride ? order % TXE_TERMS * stride + order / TXE_TERMS : order;
}

/* Inline, because it runs for each measurement. False after the last. */
static inline bool txe_sampler_next(txe_sampler *walk) {
    if (walk->left-- == 0)
        return false;
    walk->spare_sum += walk->spare;
    int longer = walk->spare_sum >= walk->count;
    walk->spare_sum -= longer * walk->count;
    int at = walk->run_start + txe_random_below(walk->random, walk->run + longer);
    walk->run_start += walk->run + longer;

    for (int band = TXE_TERMS * walk->width; at >= band; at -= band) {
        walk->run_start -= band;
        walk->band_top += TXE_TERMS;
    }
    int rows = walk->height - walk->band_top;
    int column = rows >= TXE_TERMS ? at / TXE_TERMS : at / rows;
    int row = walk->band_top + at - column * txe_min(rows, TXE_TERMS);
    walk->x = txe_sampler_place(column, txe_stride_across(walk->width));
    walk->y = txe_sampler_place(row, txe_stride_down(walk->height));
    return true;
}

static inline size_t txe_value_count(const txe_measurements *measurements) {
    return (size_t)measurements->width * measurements->height * measurements->channels;
}

TXE_BEGIN_API

/* Checks the size, the channels and the count. Those that disagree give `status`. */
txe_status txe_check_sampling(const txe_measurements *measurements, txe_status status,
                              txe_error *error);

/* The boundary of a public function that is given measurements. */
txe_status txe_check_measurements(const txe_measurements *measurements, txe_error *error);

TXE_END_API
#endif
