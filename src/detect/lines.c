#include <math.h>

#include "detect/hough.h"

/* The first peak at or after cell (x, y). */
static int seek(txe_spots peaks, int x, int y) {
    int low = 0, high = peaks.count;
    while (low < high) {
        int middle = (low + high) / 2;
        const txe_spot *peak = &peaks.items[middle];
        if (peak->y < y || (peak->y == y && peak->x < x))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Of two equal peaks, the earlier counts as the stronger. */
static bool is_stronger(txe_spot a, txe_spot b) {
    return a.value != b.value ? a.value > b.value : a.y != b.y ? a.y < b.y : a.x < b.x;
}

/* Looks around the cell (x, y), where y need not be whole, nor inside the accumulator. */
static bool has_stronger_around(txe_spots peaks, txe_spot peak, int x, double y, int reach) {
    int last_row = (int)fmin(floor(y + reach + 1e-3), peaks.items[peaks.count - 1].y);
    for (int row = (int)fmax(ceil(y - reach - 1e-3), 0); row <= last_row; row++) {
        for (int i = seek(peaks, x - reach, row);
             i < peaks.count && peaks.items[i].y == row && peaks.items[i].x <= x + reach; i++)
            if (is_stronger(peaks.items[i], peak))
                return true;
    }
    return false;
}

/* Half a turn away, the same line has the opposite rho. */
static bool is_suppressed(txe_spots peaks, txe_spot peak, const txe_hough_lines_opts *opts) {
    double half_turn = 180.0 / opts->theta;
    return opts->suppress > 0 &&
           (has_stronger_around(peaks, peak, peak.x, peak.y, opts->suppress) ||
            has_stronger_around(peaks, peak, -peak.x, peak.y - half_turn, opts->suppress) ||
            has_stronger_around(peaks, peak, -peak.x, peak.y + half_turn, opts->suppress));
}

static txe_hough_grid grid_of(const txe_hough_lines_opts *opts) {
    return (txe_hough_grid){opts->rho, opts->theta, opts->min_theta, opts->max_theta, 0, 0};
}

static txe_status find(txe_found *found, const txe_image *edges, const void *any_opts) {
    const txe_hough_lines_opts *opts = any_opts;
    txe_spots peaks, sorted;
    TXE_TRY(txe_hough_peaks(&peaks, "lines", edges, grid_of(opts), opts->votes));
    TXE_TRY(txe_sort_spots(&sorted, edges->ctx, peaks));
    int count = 0;
    for (int i = 0; i < sorted.count && count <= opts->max; i++)
        if (!is_suppressed(peaks, sorted.items[i], opts))
            sorted.items[count++] = sorted.items[i];

    TXE_TRY(txe_found_resize(found, edges->ctx, count, opts->max, sizeof(txe_line)));
    txe_line *lines = found->items.data;
    for (int i = 0; i < found->count; i++)
        lines[i] = txe_hough_line(grid_of(opts), sorted.items[i]);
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
