#include "detect/track.h"

#include <math.h>
#include <stdlib.h>

enum {
    THICKNESS = 3,         /* Pixels on each side that a run uses up, if they touch it. */
    LONGEST_CROSSING = 24, /* Steps over another segment. */
    FRACTION_BITS = 32,
};

/* A track in fixed point, and the edge map as it lies along it. */
typedef struct {
    int64_t offset, slope;
    unsigned steps, breadth;
    size_t along_stride, across_stride; /* In bits. */
} walker;

static walker walker_for(const txe_edge_map *map, txe_track track) {
    int width = map->set.width, height = map->set.height;
    size_t row = 64 * (size_t)map->set.stride;
    return (walker){.offset = (int64_t)(track.offset * 0x1p32),
                    .slope = (int64_t)(track.slope * 0x1p32),
                    .steps = track.flat ? width : height,
                    .breadth = track.flat ? height : width,
                    .along_stride = track.flat ? 1 : row,
                    .across_stride = track.flat ? row : 1};
}

static size_t bit_index(const walker *w, int along, int across) {
    return along * w->along_stride + across * w->across_stride;
}

/* `along` is inside the image. */
static bool is_set(const uint64_t *words, const walker *w, int along, int across) {
    size_t index = bit_index(w, along, across);
    return (unsigned)across < w->breadth && words[index / 64] >> index % 64 & 1;
}

/* In halves of a pixel: the track lies between pixel half / 2 and the next. */
static int half_at(const walker *w, int along) {
    return (int)((w->offset + w->slope * along) >> (FRACTION_BITS - 1));
}

/* The nearer of the two pixels if it is set, and otherwise the farther. */
static inline int pixel_met(const txe_edge_map *map, const walker *w, int along) {
    int half = half_at(w, along);
    return (half >> 1) + ((half & 1) == is_set(map->set.words, w, along, (half + 1) >> 1));
}

txe_track txe_track_of_line(txe_line line) {
    double x_factor = cos(line.theta), y_factor = sin(line.theta);
    bool flat = fabs(y_factor) > fabs(x_factor);
    double across = flat ? y_factor : x_factor, along = flat ? x_factor : y_factor;
    return (txe_track){flat, line.rho / across, -along / across};
}

txe_track txe_track_of_run(const txe_run *run, bool flat) {
    double along = (double)run->sum_along / run->count,
           across = (double)run->sum_across / run->count;
    double slope = ((double)run->sum_products - along * (double)run->sum_across) /
                   ((double)run->sum_squares - along * (double)run->sum_along);
    return (txe_track){flat, across - slope * along, slope};
}

int txe_track_steps(txe_track track, double pixels) {
    return (int)(pixels / sqrt(1 + track.slope * track.slope) + 1e-3);
}

void txe_track_clip(int *first, int *last, txe_track track, const txe_edge_map *map) {
    walker w = walker_for(map, track);
    double slope = fabs(track.slope) < 1e-9 ? 1e-9 : track.slope;
    double a = (-1 - track.offset) / slope, b = (w.breadth - track.offset) / slope;
    *first = (int)fmin(fmax(fmin(a, b), 0), w.steps);
    *last = (int)fmax(fmin(fmax(a, b), w.steps - 1), -1);
}

int txe_track_probe(const txe_edge_map *map, txe_track track, int first, int last, int width,
                    int spacing) {
    walker w = walker_for(map, track);
    for (; first <= last; first += spacing) {
        for (int along = first; along < first + width && along <= last; along++) {
            int across = half_at(&w, along) >> 1;
            if (is_set(map->unused, &w, along, across) ||
                is_set(map->unused, &w, along, across + 1))
                return along;
        }
    }
    return -1;
}

/* Adds the pixels from `start` onwards, where `way` is 1 or -1, and moves that end of the run. */
static void extend(txe_run *out, const txe_edge_map *map, walker w, int start, int way, int gap) {
    txe_run run = *out;
    int end = way > 0, end_along = run.along[end], end_across = run.across[end];
    int missing = 0, since_own = 0;
    for (int along = start; (unsigned)along < w.steps && missing <= gap; along += way) {
        /* Clutter makes these tests a toss of a coin, so they do not branch. */
        int across = pixel_met(map, &w, along);
        int set = is_set(map->set.words, &w, along, across);
        int own = is_set(map->unused, &w, along, across);
        missing = (missing + 1) & (set - 1);
        since_own = (since_own + 1) & (own - 1);
        if (since_own > gap + LONGEST_CROSSING)
            break;
        bool is_end = set & (since_own <= THICKNESS + 1);
        end_along = is_end ? along : end_along;
        end_across = is_end ? across : end_across;
        int64_t own_along = along & -own;
        run.count += own;
        run.sum_along += own_along;
        run.sum_across += across & -own;
        run.sum_squares += own_along * along;
        run.sum_products += own_along * across;
    }
    run.along[end] = end_along;
    run.across[end] = end_across;
    *out = run;
}

txe_run txe_track_follow(const txe_edge_map *map, txe_track track, int start, int gap) {
    walker w = walker_for(map, track);
    /* Starting on a pixel keeps a gap there from counting as two short ones. */
    start = txe_track_probe(map, track, start, txe_min(start + gap + 1, (int)w.steps - 1), 1, 1);
    if (start < 0)
        return (txe_run){0};
    int across = pixel_met(map, &w, start);
    txe_run run = {.along = {start, start}, .across = {across, across}};
    extend(&run, map, w, start, 1, gap);
    extend(&run, map, w, start - 1, -1, gap);
    return run;
}

void txe_track_use_up(txe_edge_map *map, txe_track track, const txe_run *run) {
    walker w = walker_for(map, track);
    for (int along = run->along[0]; along <= run->along[1]; along++) {
        int half = half_at(&w, along), nearer = (half + 1) >> 1;
        for (int way = -1; way <= 1; way += 2) {
            for (int across = (half >> 1) + (way > 0);
                 abs(across - nearer) <= THICKNESS && is_set(map->set.words, &w, along, across);
                 across += way) {
                size_t index = bit_index(&w, along, across);
                map->unused[index / 64] &= ~(UINT64_C(1) << index % 64);
            }
        }
    }
}
