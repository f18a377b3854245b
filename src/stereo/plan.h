/* What one run of stereo matching needs, worked out before anything is allocated.
 *
 * A texel holds four labels of one pixel, so a volume is a number of slices. They lie in a grid of
 * cells, column after column. A cell of data costs is the image. A cell of messages has the pixels
 * of one colour of the checkerboard, each as the four texels that it receives:
 *
 *     | up down left right | up down left right | ...    x = 0, 2, ... in this row
 *     | up down left right | up down left right | ...    x = 1, 3, ... in the next
 *
 * All levels share one texture of messages. On level 0 each colour overwrites the other, whose
 * messages have been used by then. A coarse level keeps both, one above the other, for the next
 * level to start from. */
#ifndef TXE_STEREO_PLAN_H
#define TXE_STEREO_PLAN_H

#include <texeleye/stereo.h>

#include "core/image.h"

enum {
    TXE_BP_MAX_LEVELS = 8,
    TXE_BP_BRIGHTNESS_PARTS = 16,
    TXE_BP_RUN_MARGIN = 2
};

typedef enum {
    TXE_VIEW_LEFT,
    TXE_VIEW_RIGHT,
} txe_bp_view;

typedef struct {
    int width, height, half_width;
    int iterations;
} txe_bp_level;

/* The indices of a job's images. Pairs are by view, but for TXE_BP_FOUND. */
enum {
    TXE_BP_FULL_GUIDE,                    /* Only with half_size. */
    TXE_BP_GUIDE = TXE_BP_FULL_GUIDE + 2, /* The images on level 0. */
    TXE_BP_RUNS = TXE_BP_GUIDE + 2,       /* Their luma, laid out for matching. */
    TXE_BP_DECIDED = TXE_BP_RUNS + 2,     /* Each pixel's label, one colour beside the other. */
    TXE_BP_NEAREST = TXE_BP_DECIDED + 2,  /* Two that take turns, as do the next two. */
    TXE_BP_FOUND = TXE_BP_NEAREST + 2,    /* Disparity and confidence, at full size. */
    TXE_BP_BRIGHTNESS = TXE_BP_FOUND + 2,
    TXE_BP_GAINS,
    TXE_BP_MESSAGES,
    TXE_BP_GATHERED,
    TXE_BP_LIMITS,
    TXE_BP_DATA,                                           /* One for each level. */
    TXE_BP_COARSE_GUIDE = TXE_BP_DATA + TXE_BP_MAX_LEVELS, /* The same, but for level 0. */
    TXE_BP_IMAGE_COUNT = TXE_BP_COARSE_GUIDE + TXE_BP_MAX_LEVELS,
};

typedef struct {
    txe_stereo_opts opts;
    int width, height;
    int scale;               /* Pixels of the image, and disparities, to one of level 0. */
    int first_label, labels; /* Disparities on level 0. */
    int slices, grid_columns, grid_rows;
    txe_bp_level levels[TXE_BP_MAX_LEVELS];
    txe_shape shapes[TXE_BP_IMAGE_COUNT]; /* Zero for those that are not needed. */
    uint64_t bytes;                       /* Of those, and of the two results. */
} txe_bp_plan;

/* `opts` are checked already. Refuses a job that cannot fit, and says what would. */
txe_status txe_bp_plan_job(txe_bp_plan *plan, txe_context *ctx, int width, int height,
                           const txe_stereo_opts *opts);

/* Adds to the context's message what would fit in `bytes`. */
void txe_bp_suggest(txe_context *ctx, const txe_bp_plan *refused, size_t bytes);

#endif
