#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "detect/hough.h"

/* Peaks are visited from the strongest down, so any that has been seen is stronger. The bits are
 * the accumulator's cells, with a rho of 0 in the middle of each row. */
static txe_status start_seeing(txe_bits *seen, txe_context *ctx, txe_spots peaks) {
    *seen = (txe_bits){.width = 1};
    for (int i = 0; i < peaks.count; i++) {
        seen->width = txe_max(seen->width, 2 * abs(peaks.items[i].x) + 1);
        seen->height = txe_max(seen->height, peaks.items[i].y + 1);
    }
    TXE_TRY(txe_bits_allocate(seen, ctx));
    memset(seen->words, 0, sizeof *seen->words * seen->stride * seen->height);
    return TXE_OK;
}

static void see(const txe_bits *seen, txe_spot peak) {
    int x = peak.x + seen->width / 2;
    txe_bits_row(seen, peak.y)[x / 64] |= UINT64_C(1) << x % 64;
}

static bool any_between(const uint64_t *row, int first, int last) {
    uint64_t word = row[first / 64] & UINT64_MAX << first % 64;
    for (int i = first / 64; i < last / 64; word = row[++i])
        if (word)
            return true;
    return word << (63 - last % 64) != 0;
}

/* Looks around the cell (x, y), where y need not be whole, nor inside the accumulator. */
static bool seen_around(const txe_bits *seen, int x, double y, int reach) {
    x += seen->width / 2;
    int left = txe_max(x - reach, 0), right = txe_min(x + reach, seen->width - 1);
    int last_row = txe_min((int)floor(y + reach + 1e-3), seen->height - 1);
    for (int row = txe_max((int)ceil(y - reach - 1e-3), 0); row <= last_row; row++)
        if (any_between(txe_bits_row(seen, row), left, right))
            return true;
    return false;
}

/* Half a turn away, the same line has the opposite rho. */
static bool is_suppressed(const txe_bits *seen, txe_spot peak, const txe_hough_lines_opts *opts) {
    double half_turn = 180.0 / opts->theta;
    return opts->suppress > 0 && (seen_around(seen, peak.x, peak.y, opts->suppress) ||
                                  seen_around(seen, -peak.x, peak.y - half_turn, opts->suppress) ||
                                  seen_around(seen, -peak.x, peak.y + half_turn, opts->suppress));
}

static txe_hough_grid grid_of(const txe_hough_lines_opts *opts) {
    return (txe_hough_grid){opts->rho, opts->theta, opts->min_theta, opts->max_theta, 0, 0};
}

static txe_status find(txe_found *found, const txe_image *edges, const void *any_opts) {
    const txe_hough_lines_opts *opts = any_opts;
    txe_spots peaks;
    txe_bits seen;
    TXE_TRY(txe_hough_peaks(&peaks, "lines", edges, grid_of(opts), opts->votes));
    TXE_TRY(txe_sort_spots(&peaks, edges->ctx, peaks));
    TXE_TRY(start_seeing(&seen, edges->ctx, peaks));
    int count = 0;
    for (int i = 0; i < peaks.count && count <= opts->max; i++) {
        txe_spot peak = peaks.items[i];
        if (!is_suppressed(&seen, peak, opts))
            peaks.items[count++] = peak;
        see(&seen, peak);
    }

    TXE_TRY(txe_found_resize(found, edges->ctx, count, opts->max, sizeof(txe_line)));
    txe_line *lines = found->items.data;
    for (int i = 0; i < found->count; i++)
        lines[i] = txe_hough_line(grid_of(opts), peaks.items[i]);
    return TXE_OK;
}

static const txe_field fields[] = {{"rho", 1}, {"theta", 1}, {"votes", 1}};

static double *describe(double *values, const void *items, int index) {
    const txe_line *line = (const txe_line *)items + index;
    *values++ = line->rho;
    *values++ = line->theta;
    *values++ = line->votes;
    return values;
}

TXE_DEFINE_DETECTOR(line, hough_lines)

static txe_status check(txe_context *ctx, const void *any_opts) {
    const txe_hough_lines_opts *opts = any_opts;
    return txe_hough_check(ctx, "lines", opts->min_theta, opts->max_theta);
}

static const txe_option options[] = {
    TXE_OPTION(INT, txe_hough_lines_opts, votes, .help = "a line has more than this many",
               .initial = 100, .min = 0, .max = TXE_MAX_PIXELS),
    TXE_OPTION(FLOAT, txe_hough_lines_opts, rho, .help = "the step in distance, in pixels",
               .initial = 1, .min = 0.1, .max = 32),
    TXE_OPTION(FLOAT, txe_hough_lines_opts, theta, .help = "the step in angle, in degrees",
               .initial = 1, .min = 0.05, .max = 180),
    TXE_HOUGH_ANGLE_OPTIONS(txe_hough_lines_opts),
    TXE_OPTION(INT, txe_hough_lines_opts, suppress,
               .help = "drops a peak this many cells from a stronger one", .initial = 2, .min = 0,
               .max = 100),
    TXE_MAX_OPTION(txe_hough_lines_opts, 1000),
};

const txe_op txe_op_lines = {
    .info = {"lines", "Find the straight lines of an edge map, as cv::HoughLines",
             TXE_OPTIONS(options), .formats = TXE_TAKES_GREY,
             .examples = {"sobel,threshold,lines:votes=120", "sobel,threshold,lines:rho=32"}},
    .opts_size = sizeof(txe_hough_lines_opts),
    .check = check,
    TXE_DETECTOR_STAGE,
};
