#include "base/layout.h"
#include "shaders.h"
#include "stereo/job.h"

static txe_status decide(txe_bp_job *job, txe_bp_pixels pixels, void *decided) {
    txe_bp_level level = job->plan.levels[0];
    txe_pass pass = {
        .shader = &txe_shader_stereo_decide,
        .dst = decided,
        .inputs = {{"src", &job->images[TXE_BP_DATA]}, {"messages", &job->images[TXE_BP_MESSAGES]}},
        .uniforms = {TXE_UNIFORM("labels", job->plan.labels)},
        .target = TXE_TARGET_KEEP,
        .region = {pixels.colour * level.half_width, 0, level.half_width, level.height},
        .cost = 5 * (float)job->plan.slices,
    };
    return txe_bp_draw(job, pixels, pixels.colour, pass);
}

static txe_status run(txe_bp_job *job, txe_image *disparity, txe_image *confidence) {
    const txe_stereo_opts *opts = &job->plan.opts;
    txe_image *images = job->images;
    if (!disparity || disparity == confidence || disparity->ctx != job->ctx ||
        (confidence && confidence->ctx != job->ctx))
        return txe_fail(job->ctx, TXE_ERR_ARGUMENT,
                        "stereo: each result needs an image of its own, of the pair's context");

    /* The right view only checks the left one, and the messages that it inherits do for that. */
    const int iterations[] = {opts->iterations, opts->levels > 1 ? 0 : opts->iterations};
    for (txe_bp_view view = TXE_VIEW_LEFT; view <= TXE_VIEW_RIGHT; view++)
        TXE_TRY(txe_bp_propagate(job, view, 0, iterations[view], decide,
                                 &images[TXE_BP_DECIDED + view]));
    TXE_TRY(txe_bp_refine(disparity, confidence, job));
    return opts->speckle_size ? txe_remove_speckles(disparity, opts->speckle_size) : TXE_OK;
}

txe_status txe_stereo(txe_image *disparity, txe_image *confidence, const txe_image *left,
                      const txe_image *right, const txe_stereo_opts *opts) {
    txe_bp_job job;
    txe_status status = txe_bp_begin(&job, left, right, opts);
    if (status == TXE_OK)
        status = run(&job, disparity, confidence);
    txe_bp_end(&job);
    return status;
}

txe_status txe_stereo_memory(size_t *bytes, txe_context *ctx, int width, int height,
                             const txe_stereo_opts *opts) {
    if (!ctx)
        return TXE_ERR_ARGUMENT;
    if (!bytes)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "stereo: the place for the result is NULL");
    txe_stereo_opts checked;
    txe_bp_plan plan;
    TXE_TRY(txe_check_size(width, height, txe_error_of(ctx)));
    TXE_TRY(txe_bp_check_opts(&checked, ctx, opts));
    TXE_TRY(txe_bp_plan_job(&plan, ctx, width, height, &checked));
    *bytes = (size_t)plan.bytes;
    return TXE_OK;
}
