#include "cli/bench_measure.h"

#include <math.h>
#include <stdlib.h>

#include <texeleye/camera.h>

#include "base/buffer.h"
#include "cli/bench_plain.h"
#include "core/convert.h"

enum {
    REPEATS = 7,
    MOST_CALLS = 500,
    /* A plain shader is left out if one run may take this many times a figure's allowance. */
    PATIENCE = 20
};

/* One of the things compared, with its buffers. It runs a pipeline, or else a plain shader. */
typedef struct {
    txe_context *ctx;
    txe_pipeline *pipeline;
    cli_plain plain;
    txe_image *source, *result;
    txe_view in, out;
    txe_buffer in_bytes, out_bytes;
} contender;

static txe_status compute(contender *it) {
    return it->plain.kernel
               ? txe_kernel_run(it->result, it->source, it->plain.kernel, &it->plain.opts)
               : txe_pipeline_run(it->result, it->source, it->pipeline);
}

static txe_status download(txe_view *view, txe_buffer *bytes, const txe_image *image) {
    static const txe_layout layouts[] = {[TXE_FORMAT_GREY] = TXE_LAYOUT_GREY,
                                         [TXE_FORMAT_COLOUR] = TXE_LAYOUT_RGBA,
                                         [TXE_FORMAT_GREY16] = TXE_LAYOUT_GREY16,
                                         [TXE_FORMAT_INT24] = TXE_LAYOUT_INT32};
    *view = txe_view_of(nullptr, layouts[txe_image_format(image)], txe_image_width(image),
                        txe_image_height(image), 0);
    TXE_TRY(
        txe_buffer_reserve(bytes, txe_view_bytes(view), txe_error_of(txe_image_context(image))));
    view->pixels = bytes->data;
    return txe_download(view, image);
}

static txe_status round_trip(contender *it) {
    TXE_TRY(txe_upload(it->source, &it->in));
    TXE_TRY(compute(it));
    return download(&it->out, &it->out_bytes, it->result);
}

typedef txe_status work(contender *it);

static txe_status time_calls(double *each, work *work, contender *it, int calls) {
    double start = txe_seconds();
    for (int i = 0; i < calls; i++)
        TXE_TRY(work(it));
    TXE_TRY(txe_finish(it->ctx));
    *each = (txe_seconds() - start) / calls;
    return TXE_OK;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Work that is too slow for the allowance gets fewer repeats, down to one. */
static txe_status time_warm(double *ms, work *work, contender *it, double seconds) {
    double samples[REPEATS];
    TXE_TRY(time_calls(&samples[0], work, it, 1));
    double fit = seconds / samples[0];
    int repeats = fit < 1 ? 1 : fit < REPEATS ? 3 : REPEATS;
    int calls = (int)fmax(1, fmin(fit / REPEATS, MOST_CALLS));
    for (int i = calls > 1 ? 0 : 1; i < repeats; i++)
        TXE_TRY(time_calls(&samples[i], work, it, calls));
    qsort(samples, repeats, sizeof samples[0], ascending);
    *ms = 1000 * samples[repeats / 2];
    return TXE_OK;
}

static txe_status time_both(cli_bench_times *times, contender *it, double seconds) {
    TXE_TRY(download(&it->in, &it->in_bytes, it->source));
    TXE_TRY(round_trip(it));
    TXE_TRY(time_warm(&times->on_gpu, compute, it, seconds));
    return time_warm(&times->with_transfer, round_trip, it, seconds);
}

static txe_status read_scene(txe_image *frame, const cli_bench_job *job) {
    txe_camera_opts opts = txe_camera_defaults();
    opts.width = job->width;
    opts.height = job->height;
    opts.grey = !job->colour;
    txe_camera *camera;
    TXE_TRY(txe_camera_open(&camera, txe_image_context(frame), "test:", &opts));
    txe_status status = txe_camera_read(frame, camera, -1);
    txe_camera_close(camera);
    return status;
}

static txe_status enter(contender *it, txe_context *ctx, const char *text,
                        const cli_bench_job *job) {
    it->ctx = ctx;
    it->source = txe_image_create(ctx);
    it->result = txe_image_create(ctx);
    if (!it->source || !it->result)
        return TXE_ERR_MEMORY;
    TXE_TRY(txe_pipeline_create(&it->pipeline, ctx, text));
    return read_scene(it->source, job);
}

static void leave(contender *it) {
    txe_pipeline_destroy(it->pipeline);
    txe_kernel_destroy(it->plain.kernel);
    txe_image_destroy(it->source);
    txe_image_destroy(it->result);
    txe_buffer_free(&it->in_bytes);
    txe_buffer_free(&it->out_bytes);
}

/* `plain` is RGBA, and `ours` that or grey. */
static double largest_difference(const txe_view *ours, const txe_view *plain, int reach) {
    int bytes = ours->layout == TXE_LAYOUT_GREY ? 1 : 4, largest = -1;
    for (int y = reach; y < ours->height - reach; y++) {
        const uint8_t *a = (const uint8_t *)ours->pixels + y * ours->stride;
        const uint8_t *b = (const uint8_t *)plain->pixels + y * plain->stride;
        for (int i = reach * bytes; i < (ours->width - reach) * bytes; i++)
            largest = txe_max(largest, abs(a[i] - b[i * 4 / bytes]));
    }
    return largest < 0 ? NAN : (double)largest;
}

static txe_status compare(cli_bench_row *row, txe_context *ctx, const cli_bench_job *job,
                          contender *ours, contender *copy, contender *plain) {
    TXE_TRY(enter(ours, ctx, job->work, job));
    TXE_TRY(time_both(&row->ours, ours, job->seconds));
    TXE_TRY(enter(copy, ctx, "copy", job));
    TXE_TRY(time_calls(&row->copy, compute, copy, 1));
    TXE_TRY(time_warm(&row->copy, compute, copy, job->seconds / 2));

    TXE_TRY(cli_plain_for(&plain->plain, ctx, job->work));
    /* A fetch for each pixel takes about as long as copying a grey image. */
    double expected = plain->plain.fetches * row->copy / (job->colour ? 4000 : 1000);
    if (!plain->plain.kernel || expected > PATIENCE * job->seconds)
        return TXE_OK;
    TXE_TRY(enter(plain, ctx, plain->plain.before, job));
    TXE_TRY(txe_pipeline_run(plain->source, plain->source, plain->pipeline));
    /* Unpacking a grey image is not counted against it. */
    TXE_TRY(txe_to_colour(plain->source, plain->source));
    TXE_TRY(time_both(&row->plain, plain, job->seconds));
    row->difference = largest_difference(&ours->out, &plain->out, plain->plain.reach);
    return TXE_OK;
}

txe_status cli_bench_measure(cli_bench_row *out, txe_context *ctx, const cli_bench_job *job) {
    *out = (cli_bench_row){.plain = {NAN, NAN}, .difference = NAN};
    contender all[3] = {};
    txe_status status = compare(out, ctx, job, &all[0], &all[1], &all[2]);
    for (int i = 0; i < TXE_COUNT(all); i++)
        leave(&all[i]);
    return status;
}
