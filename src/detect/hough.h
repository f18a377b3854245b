/* The Hough transform for straight lines, which lines and segments share. */
#ifndef TXE_HOUGH_H
#define TXE_HOUGH_H

#include "detect/detector.h"
#include "detect/sparse.h"

/* The accumulator's cells. Steps are in pixels and degrees. */
typedef struct {
    float rho, theta, min_theta, max_theta;
    /* With a gap above 0, a cell counts only its best run that is long enough. A run ends at a
     * longer gap. Both are in pixels, and the step of rho must then be 1. */
    float longest_gap, shortest_run;
} txe_hough_grid;

#define TXE_HOUGH_ANGLE_OPTIONS(opts_type)                                                         \
    TXE_OPTION(FLOAT, opts_type, min_theta, .help = "in degrees; 0 is an upright line",            \
               .min = -180, .max = 180),                                                           \
        TXE_OPTION(FLOAT, opts_type, max_theta, .help = "in degrees, at most 180 past min_theta",  \
                   .initial = 180, .min = -180, .max = 360)

txe_status txe_hough_check(txe_context *ctx, const char *who, float min_theta, float max_theta);

/* The cells with more than `votes` that beat their four neighbours, in order of y and then x.
 * x counts steps of rho from 0, either way, and y steps of theta from min_theta. */
txe_status txe_hough_peaks(txe_spots *peaks, const char *who, const txe_image *edges,
                           txe_hough_grid grid, int votes);

/* With runs, the low byte of a peak's value has a bit for each section of its line in which a run
 * is long enough, the lowest for the first. This is their length, for a line of so many steps. */
enum {
    TXE_HOUGH_SECTIONS = 8
};
int txe_hough_section_steps(int steps);

txe_line txe_hough_line(txe_hough_grid grid, txe_spot peak);

#endif
