/* Scans as small pieces of surface, and patches of them that a scan is aligned with. */
#ifndef TXE_NAV_SURFACE_H
#define TXE_NAV_SURFACE_H

#include "base/buffer.h"
#include "nav/geometry.h"
#include "nav/matrix3.h"

constexpr double TXE_PATCH_CELL = 0.1; /* Metres. */

enum {
    TXE_PATCH_SIDE = 512, /* Cells. */
    TXE_PATCH_RIM = 6     /* Cells that stay empty, so that nothing near a surfel is outside. */
};

typedef struct {
    txe_point at;
    txe_point normal; /* Towards the sensor. Without `flat`, it is just the way there. */
    bool flat;
} txe_surfel;

/* Start from {}, and free the buffer. */
typedef struct {
    txe_buffer buffer;
    int count;
} txe_surfels;

static inline txe_surfel *txe_surfels_of(const txe_surfels *surfels) {
    return surfels->buffer.data;
}

static inline txe_surfel txe_surfel_moved(txe_frame frame, txe_surfel surfel) {
    return (txe_surfel){txe_frame_move(frame, surfel.at), txe_frame_turn(frame, surfel.normal),
                        surfel.flat};
}

/* Replaces `out` with the scan as seen from the robot, thinned to about the size of a cell so
 * that neither near walls nor fine sensors count for more. `scratch` is for reuse. */
txe_status txe_surfels_from_scan(txe_surfels *out, const txe_scan *scan, txe_buffer *scratch,
                                 txe_error *error);

/* The mean surfel of each cell of a square around `centre`, and as seen from there. */
typedef struct {
    txe_pose centre;
    txe_surfels surfels;
    txe_buffer tallies; /* For each surfel: its cell, and how many it is the mean of. */
    int *cells;         /* 1 + the index of the cell's surfel, or 0. */
} txe_patch;

/* The index of the cell that holds the point, or -1 on the rim and beyond. */
static inline int txe_patch_cell(txe_point at) {
    double x = at.x / TXE_PATCH_CELL, y = at.y / TXE_PATCH_CELL, half = TXE_PATCH_SIDE / 2.0;
    if (fabs(x) >= half - TXE_PATCH_RIM || fabs(y) >= half - TXE_PATCH_RIM)
        return -1;
    return (int)(y + half) * TXE_PATCH_SIDE + (int)(x + half);
}

/* Start from {}. Empties the patch. */
txe_status txe_patch_begin(txe_patch *patch, txe_pose centre, txe_error *error);

/* Adds the surfels that were seen from `pose`, but not those that turn their back on the centre:
 * the far side of a wall must not attract the near one. */
txe_status txe_patch_add(txe_patch *patch, const txe_surfel *surfels, int count, txe_pose pose,
                         txe_error *error);
void txe_patch_free(txe_patch *patch);

/* What is believed of a pose before matching. */
typedef struct {
    txe_pose pose;
    double position_deviation, angle_deviation;
} txe_prior;

typedef struct {
    txe_pose pose;
    txe_mat3 information; /* Of the surfaces alone, as seen from `pose`. */
    double overlap;       /* The share of the surfels that lie on the patch's. */
} txe_alignment;

/* Refines `start` below the size of a cell, by the distances of surfels from the patch's surfaces.
 * The prior settles what those leave open, such as the place along a corridor. */
txe_alignment txe_patch_align(const txe_patch *patch, const txe_surfels *surfels, txe_pose start,
                              txe_prior prior);

#endif
