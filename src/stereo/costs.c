/* From two images to a pyramid of data costs. */
#include "shaders.h"
#include "stereo/job.h"

/* A block's cost is half the sum of its four parts: its edges are twice as long as theirs, and the
 * penalties stay the same. Past this level noise alone would take it to the cap, so it is their
 * mean. */
enum {
    LAST_LEVEL_THAT_GROWS = 2
};

typedef struct {
    int width, height;
} slice_size;

static txe_status coarsen(txe_image *dst, const txe_image *src, slice_size fine, float gain,
                          int cap) {
    int width = txe_divide_up(fine.width, 2), height = txe_divide_up(fine.height, 2);
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_stereo_coarsen,
        .dst = dst,
        .shape = dst->shape,
        .inputs = {{"src", src}},
        .uniforms = {TXE_UNIFORM("fine", fine.width, fine.height),
                     TXE_UNIFORM("coarse", width, height, 1.0F / width, 1.0F / height),
                     TXE_UNIFORM("gain_and_cap", gain, cap)},
    });
}

static txe_status halve(txe_image *dst, const txe_image *guide) {
    return coarsen(dst, guide, (slice_size){guide->shape.width, guide->shape.height}, 0.25F, 255);
}

txe_image *txe_bp_guide(txe_bp_job *job, txe_bp_view view, int level) {
    return &job->images[level > 0 ? TXE_BP_COARSE_GUIDE + level : TXE_BP_GUIDE + (int)view];
}

static txe_status read_image(txe_bp_job *job, txe_bp_view view, const txe_image *image) {
    txe_image *guide = txe_bp_guide(job, view, 0);
    txe_image *full = job->plan.scale > 1 ? &job->images[TXE_BP_FULL_GUIDE + view] : guide;
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_stereo_guide,
        .dst = full,
        .shape = full->shape,
        .inputs = {{"src", image}},
    }));
    return full == guide ? TXE_OK : halve(guide, full);
}

txe_status txe_bp_read_images(txe_bp_job *job, const txe_image *left, const txe_image *right) {
    txe_image *brightness = &job->images[TXE_BP_BRIGHTNESS], *gains = &job->images[TXE_BP_GAINS];
    TXE_TRY(read_image(job, TXE_VIEW_LEFT, left));
    TXE_TRY(read_image(job, TXE_VIEW_RIGHT, right));
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_stereo_brightness,
        .dst = brightness,
        .shape = brightness->shape,
        .inputs = {{"src", txe_bp_guide(job, TXE_VIEW_LEFT, 0)},
                   {"right", txe_bp_guide(job, TXE_VIEW_RIGHT, 0)}},
        .defines = {{"PARTS", TXE_BP_BRIGHTNESS_PARTS}},
    }));
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_stereo_gains,
        .dst = gains,
        .shape = gains->shape,
        .inputs = {{"src", brightness}},
        .defines = {{"PARTS", TXE_BP_BRIGHTNESS_PARTS}},
    });
}

static txe_status match(txe_bp_job *job, txe_bp_view view) {
    float search = view == TXE_VIEW_LEFT ? -1 : 1;
    txe_image *runs = &job->images[TXE_BP_RUNS];
    for (txe_bp_view camera = TXE_VIEW_LEFT; camera <= TXE_VIEW_RIGHT; camera++)
        TXE_TRY(txe_draw(&(txe_pass){
            .shader = &txe_shader_stereo_runs,
            .dst = &runs[camera],
            .shape = runs[camera].shape,
            .inputs = {{"src", txe_bp_guide(job, camera, 0)},
                       {"gains", &job->images[TXE_BP_GAINS]}},
            .uniforms = {TXE_UNIFORM("camera", camera == TXE_VIEW_LEFT, camera == TXE_VIEW_RIGHT),
                         TXE_UNIFORM("search", search)},
        }));
    return txe_bp_draw(
        job, (txe_bp_pixels){}, 0,
        (txe_pass){
            .shader = &txe_shader_stereo_cost,
            .dst = &job->images[TXE_BP_DATA],
            .inputs = {{"src", &runs[view]}, {"other", &runs[1 - view]}},
            .uniforms = {TXE_UNIFORM("search", search),
                         TXE_UNIFORM("range", job->plan.first_label, job->plan.labels)},
        });
}

txe_status txe_bp_build_costs(txe_bp_job *job, txe_bp_view view) {
    const txe_bp_plan *plan = &job->plan;
    /* With this cap no sum that matters saturates, so the messages are exactly min-sum's. */
    int cap = 255 - 3 * plan->opts.jump_penalty;
    txe_image *data = &job->images[TXE_BP_DATA];
    TXE_TRY(match(job, view));
    for (int level = 1; level < plan->opts.levels; level++) {
        slice_size fine = {plan->levels[level - 1].width, plan->levels[level - 1].height};
        float gain = level <= LAST_LEVEL_THAT_GROWS ? 0.5F : 0.25F;
        TXE_TRY(coarsen(&data[level], &data[level - 1], fine, gain, cap));
        TXE_TRY(halve(txe_bp_guide(job, view, level), txe_bp_guide(job, view, level - 1)));
    }
    return TXE_OK;
}
