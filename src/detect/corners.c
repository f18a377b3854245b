#include <string.h>

#include "core/draw.h"
#include "core/tiles.h"
#include "detect/detector.h"
#include "detect/sparse.h"
#include "shaders.h"

enum {
    REACH = 4 /* The ring's radius, and one more for the suppression. */
};

typedef struct {
    const txe_image *grey;
    int threshold;
} scoring;

static txe_status score(txe_image *scores, txe_rect window, const void *user) {
    const scoring *job = user;
    TXE_TRY(txe_gather(scores, job->grey, window));
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_fast_score,
        .dst = scores,
        .inputs = {{"src", scores}},
        .uniforms = {TXE_UNIFORM("threshold", job->threshold)},
    }));
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_fast_suppress,
        .dst = scores,
        .inputs = {{"src", scores}},
    });
}

static txe_status list_corners(txe_spots *spots, txe_image *scores, const txe_image *grey,
                               int threshold) {
    scoring job = {grey, threshold};
    txe_rect all = {0, 0, grey->shape.width, grey->shape.height};
    TXE_TRY(grey->tiles ? txe_work_in_blocks(scores, grey->shape, REACH, score, &job)
                        : score(scores, all, &job));
    TXE_TRY(txe_read_spots(spots, scores, scores));
    return txe_sort_spots(spots, grey->ctx, *spots);
}

/* Keeps the first few of each cell. */
static txe_status spread(txe_spots *spots, const txe_image *grey,
                         const txe_fast_corners_opts *opts) {
    int columns = txe_divide_up(grey->shape.width, opts->grid);
    size_t size = sizeof(int) * columns * txe_divide_up(grey->shape.height, opts->grid);
    int *seen = txe_scratch(grey->ctx, TXE_SCRATCH_WORK, size), kept = 0;
    if (!seen)
        return TXE_ERR_MEMORY;
    memset(seen, 0, size);
    for (int i = 0; i < spots->count; i++) {
        txe_spot spot = spots->items[i];
        if (seen[spot.y / opts->grid * columns + spot.x / opts->grid]++ < opts->per_cell)
            spots->items[kept++] = spot;
    }
    spots->count = kept;
    return TXE_OK;
}

static txe_status find(txe_found *found, const txe_image *grey, const void *any_opts) {
    const txe_fast_corners_opts *opts = any_opts;
    txe_spots spots;
    txe_image scores = txe_image_empty(grey->ctx);
    txe_status status = list_corners(&spots, &scores, grey, opts->threshold);
    txe_image_reset(&scores);
    TXE_TRY(status);
    if (opts->grid)
        TXE_TRY(spread(&spots, grey, opts));

    TXE_TRY(txe_found_resize(found, grey->ctx, spots.count, opts->max, sizeof(txe_corner)));
    txe_corner *corners = found->items.data;
    for (int i = 0; i < found->count; i++)
        corners[i] = (txe_corner){spots.items[i].x, spots.items[i].y, spots.items[i].value};
    return TXE_OK;
}

static const txe_field fields[] = {{"x", 1}, {"y", 1}, {"score", 1}};

static double *describe(double *values, const void *items, int index) {
    const txe_corner *corner = (const txe_corner *)items + index;
    *values++ = corner->x;
    *values++ = corner->y;
    *values++ = corner->score;
    return values;
}

TXE_DEFINE_DETECTOR(corner, fast_corners)

static const txe_option options[] = {
    TXE_OPTION(INT, txe_fast_corners_opts, threshold,
               .help = "the arc differs from the centre by more than this", .initial = 10, .min = 0,
               .max = 255),
    TXE_OPTION(INT, txe_fast_corners_opts, grid,
               .help = "spreads the corners over cells of this many pixels a side; 0 does not",
               .min = 2, .max = TXE_MAX_SIDE),
    TXE_OPTION(INT, txe_fast_corners_opts, per_cell, .help = "how many a cell of the grid keeps",
               .initial = 1, .min = 1, .max = TXE_MAX_PIXELS),
    TXE_MAX_OPTION(txe_fast_corners_opts, 10000),
};

const txe_op txe_op_corners = {
    .info = {"corners", "Find FAST-9 corners, as cv::FAST with suppression", TXE_OPTIONS(options),
             .formats = TXE_TAKES_GREY,
             .examples = {"corners:threshold=20", "corners:grid=32:per_cell=2"}},
    .opts_size = sizeof(txe_fast_corners_opts),
    TXE_DETECTOR_STAGE,
};
