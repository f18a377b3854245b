/* A Hough transform that counts runs says where to look. The CPU then walks each of those lines
 * through the edge map's bits, refits the runs that it meets, and uses up their pixels. */
#include <math.h>
#include <string.h>

#include "detect/hough.h"
#include "detect/track.h"

enum {
    MOST_REFITS = 8,
    FEWEST_PIXELS = 3,
};

/* Of the length and the votes of a segment, what a run needs before it is refitted. */
#define SEED_PART 0.75

typedef struct {
    txe_context *ctx;
    const txe_hough_segments_opts *opts;
    int votes;
    txe_edge_map map;
    txe_segment *segments;
    int count;
} search;

/* A cell's line may miss a few pixels of a segment that has no gaps at all. */
static txe_hough_grid grid_of(const txe_hough_segments_opts *opts) {
    return (txe_hough_grid){1, opts->theta, opts->min_theta, opts->max_theta,
                            fmaxf(opts->max_gap, 3)};
}

static double length_of(const txe_segment *segment) {
    double dx = segment->x2 - segment->x1, dy = segment->y2 - segment->y1;
    return sqrt(dx * dx + dy * dy);
}

/* Refitting lets a segment leave its cell's line, which may be half a step of theta off. The first
 * fit always counts, since it is the first with the gap that was asked for. */
static txe_run refine(const search *s, txe_track *track, txe_run run, int seed) {
    for (int i = 0; i < MOST_REFITS && run.count >= FEWEST_PIXELS; i++) {
        txe_track fitted = txe_track_of_run(&run, track->flat);
        txe_run next =
            txe_track_follow(&s->map, fitted, seed, txe_track_steps(fitted, s->opts->max_gap));
        if (i > 0 && next.count <= run.count)
            break;
        bool is_same = memcmp(next.along, run.along, sizeof run.along) == 0;
        *track = fitted;
        run = next;
        if (is_same)
            break;
    }
    return run;
}

static txe_status grow(search *s, txe_track track, txe_run *run, int seed) {
    *run = refine(s, &track, *run, seed);
    const int *x = track.flat ? run->along : run->across,
              *y = track.flat ? run->across : run->along;
    txe_segment segment = {x[0], y[0], x[1], y[1]};
    if (run->count <= s->votes || length_of(&segment) < s->opts->min_length)
        return TXE_OK;
    txe_track_use_up(&s->map, track, run);
    s->segments = txe_scratch(s->ctx, TXE_SCRATCH_WORK, (s->count + 1) * sizeof segment);
    if (!s->segments)
        return TXE_ERR_MEMORY;
    s->segments[s->count++] = segment;
    return TXE_OK;
}

/* A run that is long enough cannot fit between two probes, so most of the track is skipped. */
static txe_status walk(search *s, txe_track track) {
    int gap = txe_track_steps(track, grid_of(s->opts).longest_gap);
    int span = txe_track_steps(track, SEED_PART * s->opts->min_length);
    int spacing = txe_max(span - gap, gap + 1), along, last;
    txe_track_clip(&along, &last, track, &s->map);
    while ((along = txe_track_probe(&s->map, track, along, last, gap + 1, spacing)) >= 0) {
        txe_run run = txe_track_follow(&s->map, track, along, gap);
        if (run.along[1] - run.along[0] >= span && run.count > SEED_PART * s->votes)
            TXE_TRY(grow(s, track, &run, along));
        along = txe_max(along, run.along[1]) + spacing;
    }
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
    TXE_TRY(txe_hough_peaks(&peaks, "segments", edges, grid_of(opts), s.votes));
    TXE_TRY(txe_sort_spots(&peaks, s.ctx, peaks));
    TXE_TRY(txe_read_bits(&s.map.set, edges));
    size_t size = sizeof *s.map.set.words * s.map.set.stride * s.map.set.height;
    s.map.unused = txe_scratch(s.ctx, TXE_SCRATCH_MORE, size);
    if (!s.map.unused)
        return TXE_ERR_MEMORY;
    memcpy(s.map.unused, s.map.set.words, size);
    for (int i = 0; i < peaks.count; i++)
        TXE_TRY(walk(&s, txe_track_of_line(txe_hough_line(grid_of(opts), peaks.items[i]))));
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
    return txe_hough_check(ctx, "segments", grid_of(opts));
}

static const txe_option options[] = {
    TXE_OPTION(FLOAT, txe_hough_segments_opts, min_length, .help = "pixels from end to end",
               .initial = 30, .min = 3, .max = TXE_MAX_SIDE),
    TXE_OPTION(FLOAT, txe_hough_segments_opts, max_gap,
               .help = "pixels that may be missing in a row", .initial = 3, .min = 0, .max = 4096),
    TXE_OPTION(INT, txe_hough_segments_opts, votes,
               .help = "a segment has more pixels than this; 0 is half of min_length", .min = 0,
               .max = TXE_MAX_SIDE),
    TXE_HOUGH_ANGLE_OPTIONS(txe_hough_segments_opts),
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
