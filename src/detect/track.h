/* Following a straight line through the bits of an edge map. */
#ifndef TXE_TRACK_H
#define TXE_TRACK_H

#include <texeleye/detect.h>

#include "detect/sparse.h"

/* across = offset + slope * along, where `along` is x if the track is flat and y otherwise. At
 * each step it meets the two pixels that it passes between. */
typedef struct {
    bool flat;
    double offset, slope;
} txe_track;

typedef struct {
    txe_bits set;
    uint64_t *unused; /* The same, less the pixels that segments have used up. */
} txe_edge_map;

/* Unused pixels on a track, with the sums that fit a line to them. */
typedef struct {
    int count;
    int along[2], across[2]; /* Of the two ends. */
    int64_t sum_along, sum_across, sum_squares, sum_products;
} txe_run;

txe_track txe_track_of_line(txe_line line);

/* By least squares. The run has two pixels or more. */
txe_track txe_track_of_run(const txe_run *run, bool flat);

/* How many steps go that far, rounded down. */
int txe_track_steps(txe_track track, double pixels);

/* The steps at which the track is inside the image. */
void txe_track_clip(int *first, int *last, txe_track track, const txe_edge_map *map);

/* Looks at `width` steps in every `spacing`, from `first` to `last`. Returns the first that meets
 * an unused pixel, or -1. */
int txe_track_probe(const txe_edge_map *map, txe_track track, int first, int last, int width,
                    int spacing);

/* Collects pixels both ways from `start`, up to a gap of more than `gap` steps. Those of other
 * segments do not count, but they are no gap, and the run may end on them. */
txe_run txe_track_follow(const txe_edge_map *map, txe_track track, int start, int gap);

/* The pixels that touch the run go too, or a thick line would give several segments. */
void txe_track_use_up(txe_edge_map *map, txe_track track, const txe_run *run);

#endif
