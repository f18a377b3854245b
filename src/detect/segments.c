/* The GPU's Hough peaks say where to look. The CPU then walks each of those lines through the
 * edge map's bits, refits the runs that it meets, and marks their pixels as used. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "detect/hough.h"

enum {
    MOST_REFITS = 8,
    THICKNESS = 3,         /* Pixels on each side that a segment uses up, if they touch it. */
    LONGEST_CROSSING = 24, /* Steps over another segment. */
    LEAST_SEED = 3,        /* Pixels in a run that is worth refitting. */
};

/* A line as across = offset + slope * along, where `along` is x if it is flat and y otherwise. */
typedef struct {
    bool flat;
    double offset, slope;
} track;

/* Pixels on a track, with the sums that fit a line to them. */
typedef struct {
    int count;
    int along[2], across[2]; /* Of the two ends. */
    double sum_along, sum_across, sum_squares, sum_products;
} run_of_pixels;

typedef struct {
    txe_context *ctx;
    const txe_hough_segments_opts *opts;
    int votes;
    txe_bits bits, unused;
    txe_segment *segments;
    int count;
} search;

static uint64_t *word_at(const txe_bits *bits, bool flat, int along, int across, uint64_t *bit) {
    unsigned x = flat ? along : across, y = flat ? across : along;
    *bit = UINT64_C(1) << x % 64;
    bool inside = x < (unsigned)bits->width && y < (unsigned)bits->height;
    return inside ? txe_bits_row(bits, (int)y) + x / 64 : NULL;
}

static bool is_set(const txe_bits *bits, bool flat, int along, int across) {
    uint64_t bit;
    const uint64_t *word = word_at(bits, flat, along, across, &bit);
    return word && *word & bit;
}

/* The two pixels that the track passes between, the nearer first. */
static void pixels_beside(int across[2], track t, int along) {
    double exact = t.offset + t.slope * along;
    across[0] = (int)floor(exact + 0.5);
    across[1] = across[0] + (exact < across[0] ? -1 : 1);
}

/* The most steps from one pixel of a segment to the next. */
static int longest_stride(const search *s, track t) {
    return (int)(s->opts->max_gap / sqrt(1 + t.slope * t.slope) + 1e-3) + 1;
}

static void stretch(run_of_pixels *run, int along, int across) {
    for (int end = 0; end < 2; end++) {
        if (run->count == 0 || (end ? along > run->along[1] : along < run->along[0])) {
            run->along[end] = along;
            run->across[end] = across;
        }
    }
}

static void add_pixel(run_of_pixels *run, int along, int across) {
    stretch(run, along, across);
    run->count++;
    run->sum_along += along;
    run->sum_across += across;
    run->sum_squares += (double)along * along;
    run->sum_products += (double)along * across;
}

/* Collects pixels both ways from `start`, up to a gap that is too long. Those of other segments
 * do not count, but they are no gap, and the run may end on them. */
static run_of_pixels follow(const search *s, track t, int start) {
    run_of_pixels run = {0};
    int stride = longest_stride(s, t);
    for (int way = 1; way >= -1; way -= 2) {
        int last = way > 0 ? start - 1 : start, last_own = last;
        for (int along = last + way; abs(along - last) <= stride; along += way) {
            int beside[2];
            pixels_beside(beside, t, along);
            int across = beside[!is_set(&s->bits, t.flat, along, beside[0])];
            if (!is_set(&s->bits, t.flat, along, across))
                continue;
            last = along;
            if (is_set(&s->unused, t.flat, along, across)) {
                add_pixel(&run, along, across);
                last_own = along;
            } else if (abs(along - last_own) <= THICKNESS + 1) {
                stretch(&run, along, across);
            } else if (abs(along - last_own) > stride + LONGEST_CROSSING) {
                break;
            }
        }
    }
    return run;
}

static track fit(const run_of_pixels *run, bool flat) {
    double along = run->sum_along / run->count, across = run->sum_across / run->count;
    double slope =
        (run->sum_products - along * run->sum_across) / (run->sum_squares - along * run->sum_along);
    return (track){flat, across - slope * along, slope};
}

/* The pixels that touch the segment go too, or a thick line would give several. */
static void use_up(search *s, track t, const run_of_pixels *run) {
    for (int along = run->along[0]; along <= run->along[1]; along++) {
        int beside[2];
        pixels_beside(beside, t, along);
        for (int side = 0; side < 2; side++) {
            int across = beside[side], away = across - beside[!side];
            for (int i = 0; i <= THICKNESS - side && is_set(&s->bits, t.flat, along, across); i++) {
                uint64_t bit, *word = word_at(&s->unused, t.flat, along, across, &bit);
                *word &= ~bit;
                across += away;
            }
        }
    }
}

static double length_of(const txe_segment *segment) {
    double dx = segment->x2 - segment->x1, dy = segment->y2 - segment->y1;
    return sqrt(dx * dx + dy * dy);
}

/* Refitting lets a segment leave its cell's line, which may be half a step of theta off. */
static txe_status grow(search *s, track t, int seed) {
    run_of_pixels run = follow(s, t, seed);
    for (int i = 0; i < MOST_REFITS && run.count >= LEAST_SEED; i++) {
        track refitted = fit(&run, t.flat);
        run_of_pixels longer = follow(s, refitted, seed);
        if (longer.count < run.count)
            break;
        bool grew = longer.count > run.count;
        t = refitted;
        run = longer;
        if (!grew)
            break;
    }
    const int *x = t.flat ? run.along : run.across, *y = t.flat ? run.across : run.along;
    txe_segment segment = {x[0], y[0], x[1], y[1]};
    if (run.count <= s->votes || length_of(&segment) < s->opts->min_length)
        return TXE_OK;
    use_up(s, t, &run);
    s->segments = txe_scratch(s->ctx, TXE_SCRATCH_WORK, (s->count + 1) * sizeof segment);
    if (!s->segments)
        return TXE_ERR_MEMORY;
    s->segments[s->count++] = segment;
    return TXE_OK;
}

static track track_of(txe_line line) {
    double x_factor = cos(line.theta), y_factor = sin(line.theta);
    bool flat = fabs(y_factor) > fabs(x_factor);
    double across = flat ? y_factor : x_factor, along = flat ? x_factor : y_factor;
    return (track){flat, line.rho / across, -along / across};
}

/* The steps at which the track is inside the image. */
static void clip(int *first, int *last, track t, const txe_bits *bits) {
    double far_side = (t.flat ? bits->height : bits->width) - 0.5;
    double slope = fabs(t.slope) < 1e-9 ? 1e-9 : t.slope;
    double a = (-0.5 - t.offset) / slope, b = (far_side - t.offset) / slope;
    int steps = t.flat ? bits->width : bits->height;
    *first = (int)fmin(fmax(fmin(a, b), 0), steps);
    *last = (int)fmax(fmin(fmax(a, b), steps - 1), -1);
}

/* Grows a segment from each run on the track that has enough unused pixels. */
static txe_status walk(search *s, track t) {
    int first, last, stride = longest_stride(s, t), enough = s->votes + 1;
    clip(&first, &last, t, &s->bits);
    int64_t across = (int64_t)((t.offset + t.slope * first) * 0x1p32);
    int64_t slope = (int64_t)(t.slope * 0x1p32);
    for (int along = first, previous = first, count = 0; along <= last; along++, across += slope) {
        int before = (int)(across >> 32);
        bool set = is_set(&s->unused, t.flat, along, before) |
                   is_set(&s->unused, t.flat, along, before + 1);
        count = (along - previous > stride ? 0 : count) + set;
        previous = set ? along : previous;
        if (count == enough && set)
            TXE_TRY(grow(s, t, along));
    }
    return TXE_OK;
}

/* A wide cell holds several tracks, a pixel apart. */
static txe_status walk_cell(search *s, txe_line line) {
    int tracks = (int)ceilf(s->opts->rho);
    line.rho -= (tracks - 1) / 2.0;
    for (int i = 0; i < tracks; i++, line.rho++)
        TXE_TRY(walk(s, track_of(line)));
    return TXE_OK;
}

static int longest_first(const void *any_a, const void *any_b) {
    const txe_segment *a = any_a, *b = any_b;
    double difference = length_of(b) - length_of(a);
    if (difference != 0)
        return difference > 0 ? 1 : -1;
    return a->y1 != b->y1 ? a->y1 - b->y1 : a->x1 - b->x1;
}

static txe_status find(txe_found *found, const txe_image *edges, const void *any_opts) {
    const txe_hough_segments_opts *opts = any_opts;
    search s = {edges->ctx, opts, .votes = opts->votes ? opts->votes : (int)(opts->min_length / 2)};
    txe_spots peaks;
    TXE_TRY(txe_hough_peaks(&peaks, "segments", edges, TXE_HOUGH_GRID(opts), s.votes));
    TXE_TRY(txe_sort_spots(&peaks, s.ctx, peaks));
    TXE_TRY(txe_read_bits(&s.bits, edges));
    size_t size = sizeof *s.bits.words * s.bits.stride * s.bits.height;
    s.unused = s.bits;
    s.unused.words = txe_scratch(s.ctx, TXE_SCRATCH_MORE, size);
    if (!s.unused.words)
        return TXE_ERR_MEMORY;
    memcpy(s.unused.words, s.bits.words, size);
    for (int i = 0; i < peaks.count; i++)
        TXE_TRY(walk_cell(&s, txe_hough_line(TXE_HOUGH_GRID(opts), peaks.items[i])));
    return txe_found_best(found, s.ctx, s.segments, s.count, opts->max, sizeof *s.segments,
                          longest_first);
}

static const txe_field fields[] = {{"x1", 1}, {"y1", 1}, {"x2", 1}, {"y2", 1}};

static double *describe(double *values, const void *items, int index) {
    const txe_segment *segment = (const txe_segment *)items + index;
    *values++ = segment->x1;
    *values++ = segment->y1;
    *values++ = segment->x2;
    *values++ = segment->y2;
    return values;
}

TXE_DEFINE_DETECTOR(segment, hough_segments)

static txe_status check(txe_context *ctx, const void *any_opts) {
    const txe_hough_segments_opts *opts = any_opts;
    return txe_hough_check(ctx, "segments", TXE_HOUGH_GRID(opts));
}

static const txe_option options[] = {
    TXE_OPTION(FLOAT, txe_hough_segments_opts, min_length, .help = "pixels from end to end",
               .initial = 30, .min = 2, .max = TXE_MAX_SIDE),
    TXE_OPTION(FLOAT, txe_hough_segments_opts, max_gap,
               .help = "pixels that may be missing in a row", .initial = 3, .min = 0, .max = 4096),
    TXE_OPTION(INT, txe_hough_segments_opts, votes,
               .help = "a segment has more pixels than this; 0 is half of min_length", .min = 0,
               .max = TXE_MAX_SIDE),
    TXE_HOUGH_OPTIONS(txe_hough_segments_opts),
    TXE_MAX_OPTION(txe_hough_segments_opts, 1000),
};

const txe_op txe_op_segments = {
    .info = {"segments", "Find the straight segments of an edge map, with their ends",
             TXE_OPTIONS(options), .formats = TXE_TAKES_GREY,
             .examples = {"sobel,threshold,segments:min_length=50"}},
    .opts_size = sizeof(txe_hough_segments_opts),
    .check = check,
    TXE_DETECTOR_STAGE,
};
