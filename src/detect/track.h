/* Following a straight line through an edge map on the CPU. */
#ifndef TXE_TRACK_H
#define TXE_TRACK_H

#include <texeleye/detect.h>

#include "detect/sparse.h"

/* A byte for each pixel: not set, set, or used up by a segment. Empty margins lie all around. */
typedef struct {
    uint8_t *origin;
    int width, height;
    ptrdiff_t stride;
} txe_edge_map;

size_t txe_edge_map_size(const txe_bits *bits);
txe_edge_map txe_edge_map_make(void *memory, const txe_bits *bits);

/* It steps along x if it is flat, and otherwise along y. At each step it meets the two pixels that
 * it passes between. */
typedef struct {
    const txe_edge_map *map;
    bool flat;
    int first, last;       /* The steps inside the image. */
    double steps_in_pixel; /* Of its length. */
    int64_t offset, slope; /* Across the steps, in fixed point. */
    ptrdiff_t along_stride, across_stride;
} txe_track;

/* Steps of a track, and how many of them meet an unused pixel. */
typedef struct {
    int first, last;
    int count;
} txe_run;

txe_track txe_track_of_line(const txe_edge_map *map, txe_line line);

/* By least squares through the run's unused pixels, of which there are two or more. */
txe_track txe_track_fit(const txe_track *track, txe_run run);

/* A fit to one row, column or diagonal meets the pixels on only one side of it. If the track may be
 * such a fit, this gives the one that meets the other side. */
bool txe_track_lean_back(txe_track *leaning, const txe_track *track);

/* How many steps go that far, rounded down. */
static inline int txe_track_steps(const txe_track *track, double pixels) {
    return (int)(pixels * track->steps_in_pixel + 1e-3);
}

/* The first of `count` steps from `start` that meets an unused pixel, or -1. */
int txe_track_probe(const txe_track *track, int start, int count);

/* Goes both ways from the first unused pixel within a gap of `start`, up to a gap of more than
 * `gap` steps. The pixels of other segments are no gap, and the run may end on them. */
txe_run txe_track_follow(const txe_track *track, int start, int gap);

/* How many unused pixels of the run are the nearest to the track at their step. */
int txe_track_votes(const txe_track *track, txe_run run);

txe_segment txe_track_ends(const txe_track *track, txe_run run);

/* The pixels that touch the run go too, or a thick line would give several segments. */
void txe_track_use_up(const txe_track *track, txe_run run);

#endif
