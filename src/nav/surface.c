#include "nav/surface.h"

#include <stdlib.h>

/* Metres. */
constexpr double SPACING = 0.7 * TXE_PATCH_CELL;
/* A line is fitted to the points this near, or to the next ones. */
constexpr double FIT_REACH = 0.18;
constexpr double WIDEST_GAP = 1.2; /* Between points of one surface. */
constexpr double MOST_BEND = 0.03; /* The deviation from the line of what counts as flat. */
/* A far point with no neighbour this near may be a wall's grazed end. */
constexpr double LONELY = 0.25;
constexpr double NEAR_SENSOR = 4.0;

typedef struct {
    int cell, weight;
} tally;

static double distance(txe_point a, txe_point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* The last point to fit a line to, going from `middle` in one direction. */
static int reach_out(const txe_point *points, int count, int middle, int step) {
    int end = middle;
    while (end + step >= 0 && end + step < count &&
           distance(points[end + step], points[middle]) < (end == middle ? WIDEST_GAP : FIT_REACH))
        end += step;
    return end;
}

static bool fit_normal(txe_point *normal, const txe_point *points, int count) {
    if (count < 3)
        return false;
    double x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    for (int i = 0; i < count; i++) {
        double dx = points[i].x - points[0].x, dy = points[i].y - points[0].y;
        x += dx, y += dy, xx += dx * dx, xy += dx * dy, yy += dy * dy;
    }
    xx -= x * x / count, xy -= x * y / count, yy -= y * y / count;
    double spread = hypot(xx - yy, 2 * xy), across = (xx + yy - spread) / 2;
    if (across > count * MOST_BEND * MOST_BEND || across > 0.1 * spread)
        return false;
    double angle = atan2(2 * xy, xx - yy) / 2;
    double side = copysign(1, cos(angle) * normal->y - sin(angle) * normal->x);
    *normal = (txe_point){-side * sin(angle), side * cos(angle)};
    return true;
}

/* Replaces each run of points that lie close together with its mean, and returns how many. */
static int thin(txe_point *points, const txe_scan *scan) {
    int count = 0, merged = 0;
    txe_point first = {};
    for (int beam = 0; beam < scan->count; beam++) {
        if (!txe_beam_counts(scan, beam))
            continue;
        txe_point end = txe_beam_end(scan, beam);
        if (count == 0 || distance(end, first) > SPACING) {
            points[count++] = first = end;
            merged = 1;
            continue;
        }
        merged++;
        points[count - 1].x += (end.x - points[count - 1].x) / merged;
        points[count - 1].y += (end.y - points[count - 1].y) / merged;
    }
    return count;
}

static bool is_lonely(const txe_point *points, int count, int i) {
    return (i == 0 || distance(points[i - 1], points[i]) > LONELY) &&
           (i == count - 1 || distance(points[i + 1], points[i]) > LONELY);
}

txe_status txe_surfels_from_scan(txe_surfels *out, const txe_scan *scan, txe_buffer *scratch,
                                 txe_error *error) {
    TXE_TRY(txe_buffer_reserve(scratch, scan->count * sizeof(txe_point), error));
    TXE_TRY(txe_buffer_reserve(&out->buffer, scan->count * sizeof(txe_surfel), error));
    txe_point *points = scratch->data, sensor = {scan->sensor.x, scan->sensor.y};
    int count = thin(points, scan);
    out->count = 0;
    for (int i = 0; i < count; i++) {
        txe_point at = points[i];
        double range = distance(at, sensor);
        if (range < SPACING / 2 || range > TXE_PATCH_SIDE * TXE_PATCH_CELL / 2)
            continue;
        txe_surfel surfel = {at, {(sensor.x - at.x) / range, (sensor.y - at.y) / range}, false};
        int first = reach_out(points, count, i, -1), last = reach_out(points, count, i, 1);
        surfel.flat = fit_normal(&surfel.normal, points + first, last - first + 1);
        if (surfel.flat || range < NEAR_SENSOR || !is_lonely(points, count, i))
            txe_surfels_of(out)[out->count++] = surfel;
    }
    return TXE_OK;
}

txe_status txe_patch_begin(txe_patch *patch, txe_pose centre, txe_error *error) {
    if (!patch->cells)
        patch->cells = calloc((size_t)TXE_PATCH_SIDE * TXE_PATCH_SIDE, sizeof *patch->cells);
    if (!patch->cells)
        return txe_error_memory(error);
    const tally *tallies = patch->tallies.data;
    while (patch->surfels.count)
        patch->cells[tallies[--patch->surfels.count].cell] = 0;
    patch->centre = centre;
    return TXE_OK;
}

void txe_patch_free(txe_patch *patch) {
    txe_buffer_free(&patch->surfels.buffer);
    txe_buffer_free(&patch->tallies);
    free(patch->cells);
}

static void merge(txe_surfel *mean, int weight, txe_surfel added) {
    mean->at.x += (added.at.x - mean->at.x) / weight;
    mean->at.y += (added.at.y - mean->at.y) / weight;
    if (!added.flat)
        return;
    double before = mean->flat ? weight - 1 : 0;
    txe_point sum = {before * mean->normal.x + added.normal.x,
                     before * mean->normal.y + added.normal.y};
    double length = distance(sum, (txe_point){});
    if (length > 0.5)
        mean->normal = (txe_point){sum.x / length, sum.y / length};
    mean->flat = true;
}

txe_status txe_patch_add(txe_patch *patch, const txe_surfel *surfels, int count, txe_pose pose,
                         txe_error *error) {
    size_t most = (size_t)patch->surfels.count + count;
    TXE_TRY(txe_buffer_reserve(&patch->surfels.buffer, most * sizeof(txe_surfel), error));
    TXE_TRY(txe_buffer_reserve(&patch->tallies, most * sizeof(tally), error));
    txe_surfel *means = txe_surfels_of(&patch->surfels);
    tally *tallies = patch->tallies.data;
    txe_frame frame = txe_frame_of(txe_pose_between(patch->centre, pose));
    for (int i = 0; i < count; i++) {
        txe_surfel surfel = txe_surfel_moved(frame, surfels[i]);
        double behind = surfel.at.x * surfel.normal.x + surfel.at.y * surfel.normal.y;
        int cell = txe_patch_cell(surfel.at);
        if (cell < 0 || (surfel.flat && behind > 0.3))
            continue;
        int index = patch->cells[cell] - 1;
        if (index >= 0) {
            merge(&means[index], ++tallies[index].weight, surfel);
            continue;
        }
        means[patch->surfels.count] = surfel;
        tallies[patch->surfels.count] = (tally){cell, 1};
        patch->cells[cell] = ++patch->surfels.count;
    }
    return TXE_OK;
}
