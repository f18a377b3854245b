/* scans SECONDS LOG: scan matching and particle weights, from host memory to host memory, beside
 * the same work in C on one core. LOG has corrected poses. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <texeleye/gridmap.h>
#include <texeleye/localize.h>
#include <texeleye/nav_io.h>

#include "base/random.h"
#include "bench/support/timing.h"
#include "core/transfer.h"
#include "nav/likelihood.h"
#include "nav/matcher.h"

enum {
    SCAN = 20,
    SIDE = TXE_PATCH_SIDE
};

typedef struct {
    txe_context *ctx;
    txe_laser_log log;
    double seconds;
    uint8_t *field; /* A byte for each cell, for the peers. */

    txe_matcher matcher;
    txe_surfels surfels;
    txe_window window;
    txe_match match;
    int shifts, angles, best_sum;

    txe_likelihood likelihood;
    txe_particle *particles;
    const txe_verdict *verdicts;
    int *costs, count;
} contest;

static void *need(const contest *c, size_t size) {
    void *memory = calloc(size, 1);
    bench_check(c->ctx, memory ? TXE_OK : TXE_ERR_MEMORY);
    return memory;
}

static void copy_field(contest *c, const txe_image *field) {
    size_t cells = (size_t)field->shape.width * field->shape.height;
    free(c->field);
    c->field = need(c, 4 * cells);
    bench_check(c->ctx, txe_read_texels(c->field, 0, field));
    for (size_t i = 0; i < cells; i++)
        c->field[i] = c->field[4 * i];
}

static void match_on_gpu(void *user) {
    contest *c = user;
    bench_check(c->ctx, txe_matcher_search(&c->match, &c->matcher, &c->surfels, c->window));
}

/* Each point's cell at the window's first shift. */
static void turn_points(int *cells, const contest *c, int angle) {
    double first = (SIDE - c->shifts) / 2.0, last = SIDE - TXE_MATCH_MOST_SHIFTS;
    txe_frame frame =
        txe_frame_of((txe_pose){0, 0, (angle - (c->angles - 1) / 2.0) * TXE_MATCH_ANGLE_STEP});
    for (int i = 0; i < TXE_MATCH_POINTS; i++) {
        txe_point at = txe_frame_turn(
            frame, txe_surfels_of(&c->surfels)[i * c->surfels.count / TXE_MATCH_POINTS].at);
        cells[i] = txe_clamp((int)(at.y / TXE_PATCH_CELL + first), 0, (int)last) * SIDE +
                   txe_clamp((int)(at.x / TXE_PATCH_CELL + first), 0, (int)last);
    }
}

static void match_plainly(void *user) {
    contest *c = user;
    int cells[TXE_MATCH_POINTS], best = 0;
    for (int angle = 0; angle < c->angles; angle++) {
        turn_points(cells, c, angle);
        for (int shift = 0; shift < c->shifts * c->shifts; shift++) {
            const uint8_t *field = c->field + (shift / c->shifts * SIDE + shift % c->shifts);
            int sum = 0;
#pragma GCC unroll 8
            for (int i = 0; i < TXE_MATCH_POINTS; i++)
                sum += field[cells[i]];
            best = txe_max(best, sum);
        }
    }
    c->best_sum = best;
}

/* Sixteen shifts at a time, which the compiler turns into vector instructions. */
static void match_with_vectors(void *user) {
    contest *c = user;
    int cells[TXE_MATCH_POINTS], best = 0, blocks = txe_divide_up(c->shifts, 16);
    for (int angle = 0; angle < c->angles; angle++) {
        turn_points(cells, c, angle);
        for (int block = 0; block < c->shifts * blocks; block++) {
            const uint8_t *field = c->field + (block / blocks * SIDE + block % blocks * 16);
            uint16_t sums[16] = {};
            for (int i = 0; i < TXE_MATCH_POINTS; i++)
                for (int lane = 0; lane < 16; lane++)
                    sums[lane] += field[cells[i] + lane];
            for (int lane = 0; lane < 16; lane++)
                best = txe_max(best, sums[lane]);
        }
    }
    c->best_sum = best;
}

static void time_matching(contest *c) {
    txe_error *error = txe_error_of(c->ctx);
    txe_buffer scratch = {};
    txe_pose pose = c->log.entries[SCAN].pose;
    c->matcher.ctx = c->ctx;
    bench_check(c->ctx, txe_patch_begin(&c->matcher.patch, pose, error));
    for (int i = SCAN - 16; i <= SCAN; i++) {
        const txe_log_entry *entry = &c->log.entries[i];
        bench_check(c->ctx, txe_surfels_from_scan(&c->surfels, &entry->scan, &scratch, error));
        if (i < SCAN)
            bench_check(c->ctx, txe_patch_add(&c->matcher.patch, txe_surfels_of(&c->surfels),
                                              c->surfels.count, entry->pose, error));
    }
    bench_check(c->ctx, txe_matcher_prepare(&c->matcher));
    copy_field(c, &c->matcher.field);
    const int sizes[][2] = {{16, 41}, {32, 61}, {80, 61}};
    for (int i = 0; i < TXE_COUNT(sizes); i++) {
        c->shifts = sizes[i][0], c->angles = sizes[i][1];
        c->window = (txe_window){pose, (c->shifts - 3) / 2.0 * TXE_PATCH_CELL,
                                 (c->angles - 2) / 2.0 * TXE_MATCH_ANGLE_STEP};
        double ms = bench_measure(c->ctx, match_on_gpu, c, c->seconds).ms;
        double vector_ms = bench_measure(nullptr, match_with_vectors, c, c->seconds).ms;
        double plain_ms = bench_measure(nullptr, match_plainly, c, c->seconds).ms;
        printf("{\"work\":\"scan "
               "matching\",\"poses\":%d,\"ms\":%f,\"plain\":%f,\"vectors\":%f,\"error\":%f}\n",
               c->match.poses, ms, plain_ms, vector_ms,
               fabs(c->match.score - c->best_sum / (255.0 * TXE_MATCH_POINTS)));
    }
    txe_matcher_free(&c->matcher);
    txe_buffer_free(&c->surfels.buffer);
    txe_buffer_free(&scratch);
}

static void weigh_on_gpu(void *user) {
    contest *c = user;
    bench_check(c->ctx,
                txe_likelihood_weigh(&c->verdicts, &c->likelihood, c->particles, c->count, false));
}

static void weigh_plainly(void *user) {
    contest *c = user;
    int width = c->likelihood.field.shape.width, height = c->likelihood.field.shape.height;
    float per_metre = (float)(1 / c->likelihood.resolution);
    for (int i = 0; i < c->count; i++) {
        txe_particle p = c->particles[i];
        float x = p.x * per_metre + TXE_FIELD_MARGIN, y = p.y * per_metre + TXE_FIELD_MARGIN;
        float cosine = cosf(p.yaw), sine = sinf(p.yaw);
        int sum = 0;
        for (int j = 0; j < TXE_WEIGHED_POINTS; j++) {
            const float *point = c->likelihood.points[j];
            int column = txe_clamp((int)(x + cosine * point[0] - sine * point[1]), 0, width - 1);
            int row = txe_clamp((int)(y + sine * point[0] + cosine * point[1]), 0, height - 1);
            sum += c->field[row * width + column];
        }
        c->costs[i] = sum;
    }
}

static void time_weighing(contest *c, const txe_grid *grid) {
    txe_random random = {1};
    txe_pose pose = txe_pose_between(grid->origin, c->log.entries[SCAN].pose);
    bench_check(c->ctx, txe_likelihood_init(&c->likelihood, c->ctx, grid,
                                            txe_localizer_defaults().range_noise));
    txe_likelihood_take_scan(&c->likelihood, &c->log.entries[SCAN].scan);
    copy_field(c, &c->likelihood.field);
    c->particles = need(c, TXE_MOST_PARTICLES * sizeof *c->particles);
    c->costs = need(c, TXE_MOST_PARTICLES * sizeof *c->costs);
    for (int i = 0; i < TXE_MOST_PARTICLES; i++)
        c->particles[i] =
            (txe_particle){(float)(pose.x + 0.3 * txe_random_normal(&random)),
                           (float)(pose.y + 0.3 * txe_random_normal(&random)),
                           (float)txe_wrap_angle(pose.yaw + 0.1 * txe_random_normal(&random))};
    for (c->count = 4096; c->count <= TXE_MOST_PARTICLES; c->count *= 8) {
        double ms = bench_measure(c->ctx, weigh_on_gpu, c, c->seconds).ms, error = 0;
        double plain_ms = bench_measure(nullptr, weigh_plainly, c, c->seconds).ms;
        for (int i = 0; i < c->count; i++)
            error +=
                abs(c->verdicts[i].cost - c->costs[i]) / (255.0 * TXE_WEIGHED_POINTS * c->count);
        printf("{\"work\":\"particle weights\",\"poses\":%d,\"ms\":%f,\"plain\":%f,\"error\":%f}\n",
               c->count, ms, plain_ms, error);
    }
    txe_likelihood_free(&c->likelihood);
    free(c->particles);
    free(c->costs);
}

int main(int argc, char **argv) {
    contest c = {};
    txe_gridmap *map;
    txe_grid grid;
    if (argc != 3)
        return 2;
    c.seconds = strtod(argv[1], nullptr);
    txe_status status = txe_context_create(&c.ctx, nullptr);
    bench_check(c.ctx, status);
    bench_check(c.ctx, txe_carmen_load(&c.log, c.ctx, argv[2]));
    bench_check(c.ctx, txe_gridmap_create(&map, c.ctx, nullptr));
    for (int i = 0; i < c.log.count; i++)
        bench_check(c.ctx, txe_gridmap_add(map, &c.log.entries[i].scan, c.log.entries[i].pose));
    bench_check(c.ctx, txe_gridmap_read(&grid, map, TXE_GRID_TRINARY));
    if (c.log.count > SCAN) {
        time_matching(&c);
        time_weighing(&c, &grid);
    }
    free(c.field);
    txe_grid_free(&grid);
    txe_gridmap_destroy(map);
    txe_laser_log_free(&c.log);
    txe_context_destroy(c.ctx);
    return 0;
}
