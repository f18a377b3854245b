/* A Hough transform that counts runs says where to look. The CPU then walks each of those lines
 * through the edge map, refits the runs that it meets, and uses up their pixels. */
#include <math.h>

#include "detect/hough.h"
#include "detect/track.h"

enum {
    MOST_REFITS = 8,
    FEWEST_PIXELS = 3,
    /* A cell's line may miss a few pixels of a segment that has no gaps at all. */
    LEAST_SEED_GAP = 3,
    COARSEST_THETA = 4,
};

/* Of the length and the votes of a segment, what a run needs before it is refitted. */
constexpr double SEED_PART = 0.75;

/* With a step of one degree, some cell's line stays on any segment for this many pixels. */
constexpr int SURE_LENGTH = 90;

typedef struct {
    txe_context *ctx;
    const txe_hough_segments_opts *opts;
    txe_hough_grid grid;
    int votes, seed_votes;
    txe_segment *segments;
    int count;
} search;

/* Short segments need few angles to be seen, and their fits find the angles between. */
static void plan(search *s) {
    const txe_hough_segments_opts *opts = s->opts;
    double range = opts->max_theta - opts->min_theta, wanted = SEED_PART * opts->min_length;
    double theta = fmin(fmax(SURE_LENGTH / wanted, 1), COARSEST_THETA);
    if (range > 0)
        theta =
            range / (2 * ceil(range / theta / 2)); /* The middle of the range is an angle too. */
    double length = fmin(wanted, SURE_LENGTH / theta);
    s->grid = (txe_hough_grid){.rho = 1,
                               .theta = (float)theta,
                               .min_theta = opts->min_theta,
                               .max_theta = opts->max_theta,
                               .longest_gap = fmaxf(opts->max_gap, LEAST_SEED_GAP),
                               .shortest_run = (float)length};
    s->votes = opts->votes ? opts->votes : (int)(opts->min_length / 2);
    /* Votes past the length can only come from beyond the seed. */
    s->seed_votes = (int)(length * fmin(s->votes / opts->min_length, M_SQRT1_2));
}

static double length_of(const txe_segment *segment) {
    double dx = segment->x2 - segment->x1, dy = segment->y2 - segment->y1;
    return sqrt(dx * dx + dy * dy);
}

/* Either end may be half a pixel off. */
static bool is_within_angles(const txe_segment *segment, const txe_hough_segments_opts *opts) {
    double theta = atan2(segment->x1 - segment->x2, segment->y2 - segment->y1) * (180 / M_PI);
    double off = remainder(theta - (opts->min_theta + opts->max_theta) / 2, 180);
    return fabs(off) <= (opts->max_theta - opts->min_theta) / 2 + 180 / M_PI / length_of(segment);
}

/* Refitting lets a segment leave its cell's line, which may be half a step of theta off. The first
 * fit always counts, since it is the first with the gap that was asked for. */
static txe_run refine(const search *s, txe_track *track, txe_run run, int seed) {
    for (int i = 0; i < MOST_REFITS && run.count >= FEWEST_PIXELS; i++) {
        txe_track fitted = txe_track_fit(track, run), leaning;
        int gap = txe_track_steps(&fitted, s->opts->max_gap);
        txe_run next = txe_track_follow(&fitted, seed, gap);
        if (txe_track_lean_back(&leaning, &fitted)) {
            txe_run other = txe_track_follow(&leaning, seed, gap);
            if (other.count > next.count) {
                fitted = leaning;
                next = other;
            }
        }
        if (i > 0 && next.count <= run.count)
            break;
        bool is_same = next.first == run.first && next.last == run.last;
        *track = fitted;
        run = next;
        if (is_same)
            break;
    }
    return run;
}

static txe_status grow(search *s, txe_track track, txe_run *run, int seed) {
    *run = refine(s, &track, *run, seed);
    if (run->count <= s->votes)
        return TXE_OK;
    txe_segment segment = txe_track_ends(&track, *run);
    if (length_of(&segment) < s->opts->min_length || txe_track_votes(&track, *run) <= s->votes ||
        !is_within_angles(&segment, s->opts))
        return TXE_OK;
    txe_track_use_up(&track, *run);
    s->segments = txe_scratch(s->ctx, TXE_SCRATCH_WORK, (s->count + 1) * sizeof segment);
    if (!s->segments)
        return TXE_ERR_MEMORY;
    s->segments[s->count++] = segment;
    return TXE_OK;
}

/* A run that is long enough cannot fit between two probes, so most of each section is skipped. */
static txe_status walk(search *s, const txe_edge_map *map, txe_spot peak) {
    txe_track track = txe_track_of_line(map, txe_hough_line(s->grid, peak));
    int section = txe_hough_section_steps(track.flat ? map->width : map->height);
    int gap = txe_track_steps(&track, s->grid.longest_gap);
    int span = txe_track_steps(&track, s->grid.shortest_run),
        spacing = txe_max(span - gap, gap + 1);
    for (int i = 0, next = track.first; i < TXE_HOUGH_SECTIONS; i++) {
        if (!(peak.value >> i & 1))
            continue;
        for (next = txe_max(next, i * section - gap); next < (i + 1) * section; next += spacing) {
            int seed = txe_track_probe(&track, next, gap + 1);
            if (seed < 0)
                continue;
            txe_run run = txe_track_follow(&track, seed, gap);
            if (run.last - run.first >= span && run.count > s->seed_votes)
                TXE_TRY(grow(s, track, &run, seed));
            next = txe_max(seed, run.last);
        }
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
    search s = {.ctx = edges->ctx, .opts = opts};
    plan(&s);
    txe_spots peaks;
    TXE_TRY(txe_hough_peaks(&peaks, "segments", edges, s.grid, s.seed_votes));
    if (peaks.count == 0)
        return TXE_OK;
    TXE_TRY(txe_sort_spots(&peaks, s.ctx, peaks));
    txe_bits bits;
    TXE_TRY(txe_read_bits(&bits, edges));
    void *memory = txe_scratch(s.ctx, TXE_SCRATCH_MORE, txe_edge_map_size(&bits));
    if (!memory)
        return TXE_ERR_MEMORY;
    txe_edge_map map = txe_edge_map_make(memory, &bits);
    for (int i = 0; i < peaks.count; i++)
        TXE_TRY(walk(&s, &map, peaks.items[i]));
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
    return txe_hough_check(ctx, "segments", opts->min_theta, opts->max_theta);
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
