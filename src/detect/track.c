#include "detect/track.h"

#include <math.h>
#include <string.h>

enum {
    MARGIN = 2,
    THICKNESS = 3,         /* Pixels on each side that a run uses up, if they touch it. */
    LONGEST_CROSSING = 24, /* Steps over another segment. */
    FRACTION_BITS = 32,
};

/* A track through the centres of pixels leans this far to one side, as in hough_runs.frag, so that
 * rounding does not decide which others it meets. */
constexpr double LEAN = 1.0 / 32;

/* The bits of a pixel in the map. */
enum {
    SET = 1,
    UNUSED = 2
};

size_t txe_edge_map_size(const txe_bits *bits) {
    return (size_t)(bits->width + 2 * MARGIN) * (bits->height + 2 * MARGIN);
}

txe_edge_map txe_edge_map_make(void *memory, const txe_bits *bits) {
    ptrdiff_t stride = bits->width + 2 * MARGIN;
    uint8_t *bytes = memset(memory, 0, txe_edge_map_size(bits));
    txe_edge_map map = {bytes + MARGIN * (stride + 1), bits->width, bits->height, stride};
    for (int y = 0; y < bits->height; y++) {
        const uint64_t *words = txe_bits_row(bits, y);
        uint8_t *pixels = map.origin + y * stride;
        for (int i = 0; i < bits->stride; i++, pixels += 64)
            for (uint64_t word = words[i]; word; word &= word - 1)
                pixels[__builtin_ctzll(word)] = SET | UNUSED;
    }
    return map;
}

/* across = offset + slope * along. */
static txe_track make_track(const txe_edge_map *map, bool flat, double offset, double slope) {
    int steps = flat ? map->width : map->height, breadth = flat ? map->height : map->width;
    double per_pixel = 1 / (fabs(slope) < 1e-9 ? 1e-9 : slope);
    double enters = ((per_pixel > 0 ? -1 : breadth) - offset) * per_pixel;
    double leaves = enters + (breadth + 1) * fabs(per_pixel);
    return (txe_track){.map = map,
                       .flat = flat,
                       .first = enters < 0       ? 0
                                : enters < steps ? (int)enters + 1
                                                 : steps,
                       .last = leaves < 0       ? -1
                               : leaves < steps ? (int)leaves
                                                : steps - 1,
                       .steps_in_pixel = 1 / sqrt(1 + slope * slope),
                       .offset = (int64_t)(offset * 0x1p32),
                       .slope = (int64_t)(slope * 0x1p32),
                       .along_stride = flat ? 1 : map->stride,
                       .across_stride = flat ? map->stride : 1};
}

txe_track txe_track_of_line(const txe_edge_map *map, txe_line line) {
    double x_factor = cos(line.theta), y_factor = sin(line.theta);
    bool flat = fabs(y_factor) > fabs(x_factor);
    double across = flat ? y_factor : x_factor, along = flat ? x_factor : y_factor;
    return make_track(map, flat, line.rho / across + LEAN, -along / across);
}

static uint8_t *pixel_at(const txe_track *track, int along, int across) {
    return track->map->origin + along * track->along_stride + across * track->across_stride;
}

/* In halves of a pixel: the track lies between pixel half / 2 and the next. */
static int half_at(const txe_track *track, int along) {
    return (int)((track->offset + track->slope * along) >> (FRACTION_BITS - 1));
}

static int bits_met(const txe_track *track, int along) {
    const uint8_t *pixel = pixel_at(track, along, half_at(track, along) >> 1);
    return pixel[0] | pixel[track->across_stride];
}

/* The nearer of the two pixels if it has the bit, and otherwise the farther. */
static int pixel_with(int bit, const txe_track *track, int along) {
    int half = half_at(track, along);
    bool is_nearer = *pixel_at(track, along, (half + 1) >> 1) & bit;
    return (half >> 1) + ((half & 1) == is_nearer);
}

txe_track txe_track_fit(const txe_track *track, txe_run run) {
    int64_t sum_along = 0, sum_across = 0, sum_squares = 0, sum_products = 0;
    for (int64_t along = run.first; along <= run.last; along++) {
        int across = pixel_with(UNUSED, track, (int)along);
        int64_t weight = *pixel_at(track, (int)along, across) / UNUSED;
        sum_along += weight * along;
        sum_across += weight * across;
        sum_squares += weight * along * along;
        sum_products += weight * along * across;
    }
    double along = (double)sum_along / run.count, across = (double)sum_across / run.count;
    double slope = ((double)sum_products - along * (double)sum_across) /
                   ((double)sum_squares - along * (double)sum_along);
    return make_track(track->map, track->flat, across - slope * along + LEAN, slope);
}

bool txe_track_lean_back(txe_track *leaning, const txe_track *track) {
    double slope = (double)track->slope * 0x1p-32;
    if (fabs(slope - (int)(slope * 1.5)) > 1e-6)
        return false;
    *leaning =
        make_track(track->map, track->flat, (double)track->offset * 0x1p-32 - 2 * LEAN, slope);
    return true;
}

int txe_track_probe(const txe_track *track, int start, int count) {
    int last = txe_min(start + count - 1, track->last);
    for (int along = txe_max(start, track->first); along <= last; along++)
        if (bits_met(track, along) & UNUSED)
            return along;
    return -1;
}

/* From an unused pixel onwards, where `way` is 1 or -1. Returns how many steps the run gains. */
static inline int extend(int *count, const txe_track *track, int start, int way, int gap) {
    int room = way > 0 ? track->last - start : start - track->first;
    int gained = 0, unused = 0, since_set = 0, since_unused = 0;
    for (int step = 1; step <= room; step++) {
        /* Clutter makes these tests a toss of a coin, so they do not branch. */
        int bits = bits_met(track, start + way * step);
        unused += bits / UNUSED;
        since_set = (since_set + 1) & ((bits & SET) - 1);
        since_unused = (since_unused + 1) & (bits / UNUSED - 1);
        gained = txe_max(gained, step & -(bits & (since_unused <= THICKNESS + 1)));
        if (txe_max(since_set, since_unused - LONGEST_CROSSING) > gap)
            break;
    }
    *count += unused;
    return gained;
}

txe_run txe_track_follow(const txe_track *track, int start, int gap) {
    /* Starting on a pixel keeps a gap there from counting as two short ones. */
    start = txe_track_probe(track, start, gap + 2);
    if (start < 0)
        return (txe_run){};
    txe_run run = {.count = 1};
    run.first = start - extend(&run.count, track, start, -1, gap);
    run.last = start + extend(&run.count, track, start, 1, gap);
    return run;
}

int txe_track_votes(const txe_track *track, txe_run run) {
    int votes = 0;
    for (int along = run.first; along <= run.last; along++)
        votes += *pixel_at(track, along, (half_at(track, along) + 1) >> 1) / UNUSED;
    return votes;
}

txe_segment txe_track_ends(const txe_track *track, txe_run run) {
    int first = pixel_with(SET, track, run.first), last = pixel_with(SET, track, run.last);
    return track->flat ? (txe_segment){run.first, first, run.last, last}
                       : (txe_segment){first, run.first, last, run.last};
}

void txe_track_use_up(const txe_track *track, txe_run run) {
    for (int along = run.first; along <= run.last; along++) {
        int half = half_at(track, along), nearer = (half + 1) >> 1;
        for (int way = -1; way <= 1; way += 2)
            for (int across = (half >> 1) + (way > 0);
                 (across - nearer) * way <= THICKNESS && *pixel_at(track, along, across);
                 across += way)
                *pixel_at(track, along, across) = SET;
    }
}
