#include "stereo/job.h"

#include "core/operation.h"

static txe_status check_pair(txe_context *ctx, const txe_image *left, const txe_image *right) {
    TXE_TRY(txe_check_source(ctx, "stereo", left, TXE_TAKES_8_BIT));
    TXE_TRY(txe_check_source(ctx, "stereo", right, TXE_TAKES_8_BIT));
    txe_shape a = left->shape, b = right->shape;
    if (a.width != b.width || a.height != b.height)
        return txe_fail(ctx, TXE_ERR_ARGUMENT,
                        "stereo: the left image is %dx%d and the right one %dx%d; they must have "
                        "the same size",
                        a.width, a.height, b.width, b.height);
    return TXE_OK;
}

static txe_status allocate(txe_bp_job *job) {
    size_t taken = 0;
    for (int i = 0; i < TXE_BP_IMAGE_COUNT; i++) {
        if (!job->plan.shapes[i].width)
            continue;
        txe_status status = txe_image_allocate(&job->images[i], job->plan.shapes[i]);
        if (status == TXE_ERR_MEMORY)
            txe_bp_suggest(job->ctx, &job->plan, taken);
        TXE_TRY(status);
        taken += txe_texture_bytes(job->images[i].texture);
    }
    return TXE_OK;
}

txe_status txe_bp_begin(txe_bp_job *job, const txe_image *left, const txe_image *right,
                        const txe_stereo_opts *opts) {
    txe_context *ctx = job->ctx = left ? left->ctx : right ? right->ctx : nullptr;
    for (int i = 0; i < TXE_BP_IMAGE_COUNT; i++)
        job->images[i] = txe_image_empty(ctx);
    if (!ctx)
        return TXE_ERR_ARGUMENT;

    txe_stereo_opts checked;
    TXE_TRY(check_pair(ctx, left, right));
    TXE_TRY(txe_bp_check_opts(&checked, ctx, opts));
    TXE_TRY(txe_bp_plan_job(&job->plan, ctx, left->shape.width, left->shape.height, &checked));
    TXE_TRY(allocate(job));
    return txe_bp_read_images(job, left, right);
}

void txe_bp_end(txe_bp_job *job) {
    for (int i = 0; i < TXE_BP_IMAGE_COUNT; i++)
        txe_image_reset(&job->images[i]);
}

int txe_bp_first_row(const txe_bp_plan *plan, int level, int colour) {
    return level > 0 ? colour * plan->grid_rows * plan->levels[level].height : 0;
}

txe_status txe_bp_draw(txe_bp_job *job, txe_bp_pixels pixels, int colour, txe_pass pass) {
    const txe_bp_plan *plan = &job->plan;
    int holder = pixels.level + (pixels.inbox == TXE_INBOX_INHERITED);
    txe_bp_level level = plan->levels[pixels.level], inbox = plan->levels[holder];
    const txe_uniform layout[] = {
        TXE_UNIFORM("level", level.width, level.height, level.half_width, plan->grid_rows),
        TXE_UNIFORM("level_inverse", 1.0F / level.width, 1.0F / level.height,
                    1.0F / level.half_width),
        TXE_UNIFORM("inbox", 4 * inbox.half_width, inbox.height, txe_bp_first_row(plan, holder, 1)),
        TXE_UNIFORM("slices", plan->slices),
        TXE_UNIFORM("colour", colour),
    };
    pass.more_uniforms = layout;
    pass.more_uniform_count = TXE_COUNT(layout);

    bool uniform_loops = txe_has(job->ctx, TXE_FEATURE_UNIFORM_LOOPS);
    pass.defines[0] = (txe_define){"UNIFORM_LOOPS", uniform_loops};
    pass.defines[1] = (txe_define){"SLICES", uniform_loops ? 0 : plan->slices};
    pass.defines[2] = (txe_define){"INBOX", (int)pixels.inbox};
    pass.defines[3] = (txe_define){"ONE_COLUMN", plan->grid_columns == 1};
    pass.shape = pass.dst->shape;
    return txe_draw(&pass);
}
