#include "nav/matcher.h"

#include <stdlib.h>

#include "core/transfer.h"
#include "shaders.h"

constexpr double FIELD_METRES = TXE_PATCH_SIDE * TXE_PATCH_CELL;
constexpr float EDGE_PENALTY = 0.1F; /* Of the score, at the window's edge. */

enum {
    SPLAT_CELLS = 6,
    PEAK_CELLS = 4,
    PEAK_ANGLES = 6
};

/* The poses that are scored: `shifts` is even, and `angles` odd. */
typedef struct {
    int shifts, angles;
    const uint8_t *scores;
} lattice;

typedef struct {
    int x, y, angle;
} place;

void txe_matcher_free(txe_matcher *matcher) {
    txe_patch_free(&matcher->patch);
    txe_image_reset(&matcher->field);
    txe_image_reset(&matcher->scores);
    txe_mesh_destroy(matcher->mesh);
    txe_buffer_free(&matcher->scratch);
}

static txe_status start(txe_matcher *matcher) {
    if (txe_largest_point(matcher->ctx) < SPLAT_CELLS)
        return txe_fail(matcher->ctx, TXE_ERR_UNSUPPORTED,
                        "scan matching draws points of %d pixels, and this GPU's largest is %d",
                        SPLAT_CELLS, txe_largest_point(matcher->ctx));
    txe_shape most = {TXE_FORMAT_TEXELS, TXE_MATCH_MOST_SHIFTS * TXE_MATCH_MOST_SHIFTS / 4,
                      TXE_MATCH_MOST_ANGLES};
    matcher->field.ctx = matcher->scores.ctx = matcher->ctx;
    TXE_TRY(txe_clear(&matcher->scores, most));
    return txe_mesh_create(&matcher->mesh, matcher->ctx);
}

txe_status txe_matcher_prepare(txe_matcher *matcher) {
    if (!matcher->mesh)
        TXE_TRY(start(matcher));
    const txe_surfel *surfels = txe_surfels_of(&matcher->patch.surfels);
    int count = matcher->patch.surfels.count;
    TXE_TRY(txe_buffer_reserve(&matcher->scratch, count * sizeof(float[2]),
                               txe_error_of(matcher->ctx)));
    float *vertex = matcher->scratch.data;
    for (int i = 0; i < count; i++) {
        *vertex++ = (float)(surfels[i].at.x / TXE_PATCH_CELL + TXE_PATCH_SIDE / 2.0);
        *vertex++ = (float)(surfels[i].at.y / TXE_PATCH_CELL + TXE_PATCH_SIDE / 2.0);
    }
    TXE_TRY(txe_mesh_write(matcher->mesh, matcher->scratch.data, count, 2));
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_match_splat,
        .dst = &matcher->field,
        .shape = {TXE_FORMAT_TEXELS, TXE_PATCH_SIDE, TXE_PATCH_SIDE},
        .defines = {{"SPLAT_CELLS", SPLAT_CELLS}},
        .target = TXE_TARGET_ZERO,
        .blend = TXE_BLEND_ADD,
        .geometry = {&txe_shader_match_surfel, matcher->mesh, TXE_POINTS, 0, count},
    });
}

/* The pose of a place in the lattice, as seen from the patch's centre. */
static txe_pose pose_at(place at, lattice poses, txe_pose middle) {
    return (txe_pose){middle.x + (at.x - poses.shifts / 2.0) * TXE_PATCH_CELL,
                      middle.y + (at.y - poses.shifts / 2.0) * TXE_PATCH_CELL,
                      middle.yaw + (at.angle - (poses.angles - 1) / 2.0) * TXE_MATCH_ANGLE_STEP};
}

static txe_status score(lattice *poses, txe_matcher *matcher, const txe_surfels *surfels,
                        txe_pose middle) {
    float points[TXE_MATCH_POINTS][2];
    for (int i = 0; i < TXE_MATCH_POINTS; i++) {
        txe_point at = txe_surfels_of(surfels)[i * surfels->count / TXE_MATCH_POINTS].at;
        points[i][0] = (float)(at.x / FIELD_METRES);
        points[i][1] = (float)(at.y / FIELD_METRES);
    }
    txe_pose first = pose_at((place){}, *poses, middle);
    int across = poses->shifts / 2;
    txe_rect region = {0, 0, across * across, poses->angles};
    TXE_TRY(txe_buffer_reserve(&matcher->scratch, (size_t)region.width * region.height * 4,
                               txe_error_of(matcher->ctx)));
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_match_score,
        .dst = &matcher->scores,
        .inputs = {{"src", &matcher->field}},
        .defines = {{"POINTS", TXE_MATCH_POINTS}},
        .uniforms = {{"points", points[0], 2 * TXE_MATCH_POINTS},
                     TXE_UNIFORM("first_shift", first.x / FIELD_METRES + 0.5,
                                 first.y / FIELD_METRES + 0.5),
                     TXE_UNIFORM("angles", first.yaw, TXE_MATCH_ANGLE_STEP),
                     TXE_UNIFORM("texels_across", across)},
        .target = TXE_TARGET_KEEP,
        .region = region,
        .cost = TXE_MATCH_POINTS,
    }));
    poses->scores = matcher->scratch.data;
    return txe_read_region(matcher->scratch.data, &matcher->scores, region);
}

static place place_of(int index, lattice poses) {
    int across = poses.shifts / 2, lane = index % 4, texel = index / 4;
    return (place){texel % across * 2 + lane % 2, texel / across % across * 2 + lane / 2,
                   texel / (across * across)};
}

static float favour(place at, lattice poses) {
    float x = 2.0F * (float)at.x / (float)poses.shifts - 1;
    float y = 2.0F * (float)at.y / (float)poses.shifts - 1;
    float angle = (2.0F * (float)at.angle + 1) / (float)poses.angles - 1;
    return 1 - EDGE_PENALTY * (x * x + y * y + angle * angle);
}

static bool share_peak(place a, place b) {
    return abs(a.x - b.x) <= PEAK_CELLS && abs(a.y - b.y) <= PEAK_CELLS &&
           abs(a.angle - b.angle) <= PEAK_ANGLES;
}

/* Most scores are far below the best, and are passed over with one comparison. */
static txe_match pick(lattice poses, txe_pose middle) {
    int count = poses.shifts * poses.shifts * poses.angles, best_score = 0, rival = 0;
    place best = {poses.shifts / 2, poses.shifts / 2, poses.angles / 2};
    float most = 0;
    for (int i = 0, bar = 0; i < count; i++) {
        if (poses.scores[i] <= bar)
            continue;
        place at = place_of(i, poses);
        float favoured = (float)poses.scores[i] * favour(at, poses);
        if (favoured > most) {
            best = at, best_score = poses.scores[i];
            most = favoured, bar = (int)favoured;
        }
    }
    for (int i = 0; i < count; i++)
        if (poses.scores[i] > rival && !share_peak(place_of(i, poses), best))
            rival = poses.scores[i];
    return (txe_match){pose_at(best, poses, middle), best_score / 255.0, rival / 255.0, count};
}

txe_status txe_matcher_search(txe_match *out, txe_matcher *matcher, const txe_surfels *surfels,
                              txe_window window) {
    *out = (txe_match){.pose = window.centre};
    if (surfels->count == 0)
        return TXE_OK;
    lattice poses = {
        .shifts = (int)fmin(2 * ceil(window.reach / TXE_PATCH_CELL) + 2, TXE_MATCH_MOST_SHIFTS),
        .angles =
            (int)fmin(2 * ceil(window.angle / TXE_MATCH_ANGLE_STEP) + 1, TXE_MATCH_MOST_ANGLES),
    };
    txe_pose middle = txe_pose_between(matcher->patch.centre, window.centre);
    TXE_TRY(score(&poses, matcher, surfels, middle));
    *out = pick(poses, middle);
    out->pose = txe_pose_compose(matcher->patch.centre, out->pose);
    return TXE_OK;
}
