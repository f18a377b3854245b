/* Reads one pixel's costs and messages out of a run. */
#include "core/transfer.h"
#include "shaders.h"
#include "stereo/job.h"

enum {
    DATA_ROW = TXE_SIDE_COUNT
};

typedef struct {
    txe_stereo_beliefs *out;
    int x, y; /* On the level. */
    txe_image rows;
    uint8_t bytes[DATA_ROW + 1][TXE_MAX_DISPARITIES];
} probe;

static txe_status read_pixel(probe *p, txe_bp_job *job, txe_bp_pixels pixels, int x, int y) {
    txe_pass pass = {
        .shader = &txe_shader_stereo_probe,
        .dst = &p->rows,
        .inputs = {{"src", &job->images[TXE_BP_DATA + pixels.level]},
                   {"messages", &job->images[TXE_BP_MESSAGES]}},
        .uniforms = {TXE_UNIFORM("pixel", x, y)},
    };
    TXE_TRY(txe_bp_draw(job, pixels, pixels.colour, pass));
    return txe_read_texels(p->bytes, sizeof p->bytes[0], &p->rows);
}

static txe_status read_received(probe *p, txe_bp_job *job, txe_bp_pixels pixels) {
    TXE_TRY(read_pixel(p, job, pixels, p->x, p->y));
    for (int i = 0; i < p->out->count; i++) {
        p->out->belief[i] = p->out->data[i] = p->bytes[DATA_ROW][i];
        for (int side = 0; side < TXE_SIDE_COUNT; side++)
            p->out->belief[i] += p->out->received[side][i] = p->bytes[side][i];
    }
    return TXE_OK;
}

static txe_status read_sent(probe *p, txe_bp_job *job, txe_bp_pixels pixels) {
    static const int dx[] = {0, 0, -1, 1}, dy[] = {-1, 1, 0, 0};
    txe_bp_level level = job->plan.levels[pixels.level];
    for (int side = 0; side < TXE_SIDE_COUNT; side++) {
        int x = p->x + dx[side], y = p->y + dy[side], opposite = side ^ 1;
        if (x < 0 || y < 0 || x >= level.width || y >= level.height)
            continue;
        TXE_TRY(read_pixel(p, job, pixels, x, y));
        for (int i = 0; i < p->out->count; i++)
            p->out->sent[side][i] = p->bytes[opposite][i];
    }
    return TXE_OK;
}

static txe_status visit(txe_bp_job *job, txe_bp_pixels pixels, void *user) {
    probe *p = user;
    return (p->x + p->y) % 2 == pixels.colour ? read_received(p, job, pixels)
                                              : read_sent(p, job, pixels);
}

/* Also puts a number in place of TXE_LAST_ITERATION. */
static txe_status check_point(txe_stereo_point *point, txe_context *ctx, const txe_bp_plan *plan) {
    if (point->x < 0 || point->y < 0 || point->x >= plan->width || point->y >= plan->height)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "stereo: the probe %d,%d is outside the %dx%d image",
                        point->x, point->y, plan->width, plan->height);
    if (point->level < 0 || point->level >= plan->opts.levels)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "stereo: the probe's level %d is outside 0 to %d",
                        point->level, plan->opts.levels - 1);
    int last = plan->levels[point->level].iterations;
    if (point->iteration == TXE_LAST_ITERATION)
        point->iteration = last;
    if (point->iteration < 0 || point->iteration > last)
        return txe_fail(ctx, TXE_ERR_ARGUMENT,
                        "stereo: the probe's iteration %d is outside 0 to %d", point->iteration,
                        last);
    return TXE_OK;
}

static txe_status run(probe *p, txe_bp_job *job, txe_stereo_point point) {
    const txe_bp_plan *plan = &job->plan;
    if (!p->out)
        return txe_fail(job->ctx, TXE_ERR_ARGUMENT, "stereo: the place for the result is NULL");
    TXE_TRY(check_point(&point, job->ctx, plan));
    p->x = point.x / (plan->scale << point.level);
    p->y = point.y / (plan->scale << point.level);
    *p->out = (txe_stereo_beliefs){.count = plan->labels,
                                   .first_disparity = plan->first_label * plan->scale,
                                   .disparity_step = plan->scale,
                                   .iteration = point.iteration};
    TXE_TRY(
        txe_image_allocate(&p->rows, (txe_shape){TXE_FORMAT_TEXELS, plan->slices, DATA_ROW + 1}));
    return txe_bp_propagate(job, TXE_VIEW_LEFT, point.level, point.iteration, visit, p);
}

txe_status txe_stereo_probe(txe_stereo_beliefs *out, const txe_image *left, const txe_image *right,
                            txe_stereo_point point, const txe_stereo_opts *opts) {
    txe_bp_job job;
    txe_status status = txe_bp_begin(&job, left, right, opts);
    probe p = {.out = out, .rows = txe_image_empty(job.ctx)};
    if (status == TXE_OK)
        status = run(&p, &job, point);
    txe_image_reset(&p.rows);
    txe_bp_end(&job);
    return status;
}
