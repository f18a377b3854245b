/* Correlative scan matching: every pose of a window is scored in one pass. */
#ifndef TXE_NAV_MATCHER_H
#define TXE_NAV_MATCHER_H

#include "core/draw.h"
#include "nav/surface.h"

#define TXE_MATCH_ANGLE_STEP TXE_DEGREE

enum {
    TXE_MATCH_POINTS = 96,
    TXE_MATCH_MOST_SHIFTS = 80, /* Along each axis, a cell apart. */
    TXE_MATCH_MOST_ANGLES = 121,
};

/* Start from {.ctx = ctx}. */
typedef struct {
    txe_context *ctx;
    txe_patch patch; /* What scans are matched to. Fill it, and then call txe_matcher_prepare(). */
    txe_image field, scores;
    txe_mesh *mesh;
    txe_buffer scratch;
} txe_matcher;

typedef struct {
    txe_pose centre;
    double reach, angle; /* To each side. The limits above cut them. */
} txe_window;

typedef struct {
    txe_pose pose;
    double score; /* From 0 to 1. */
    double rival; /* The best score that is not on the same peak. */
    int poses;    /* How many were scored. */
} txe_match;

txe_status txe_matcher_prepare(txe_matcher *matcher);

/* The best pose for the surfels, to a cell and a step. Near ties go to the window's middle. */
txe_status txe_matcher_search(txe_match *out, txe_matcher *matcher, const txe_surfels *surfels,
                              txe_window window);
void txe_matcher_free(txe_matcher *matcher);

#endif
