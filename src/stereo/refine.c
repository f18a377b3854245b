/* From each view's labels to the disparity image: check, fill, and smooth. */
#include "shaders.h"
#include "stereo/job.h"

/* Two images that passes write in turn. */
typedef struct {
    txe_image *latest, *spare;
} turns;

static txe_status draw_next(turns *images, txe_pass *pass) {
    pass->dst = images->spare;
    pass->shape = images->spare->shape;
    *images = (turns){images->spare, images->latest};
    return txe_draw(pass);
}

/* A pass that includes stereo_checked.glsl. */
static txe_status draw_checked(txe_bp_job *job, turns *images, const txe_shader *shader,
                               const txe_image *nearest, int stride) {
    return draw_next(
        images,
        &(txe_pass){
            .shader = shader,
            .inputs = {{"src", nearest},
                       {"left", &job->images[TXE_BP_DECIDED + TXE_VIEW_LEFT]},
                       {"right", &job->images[TXE_BP_DECIDED + TXE_VIEW_RIGHT]}},
            .defines = {{"FIRST", stride == 0}},
            .uniforms = {TXE_UNIFORM("least_disparity", job->plan.first_label),
                         TXE_UNIFORM("stride", stride), TXE_UNIFORM("scale", job->plan.scale)},
        });
}

static txe_status check_and_fill(txe_bp_job *job, turns *found) {
    turns nearest = {&job->images[TXE_BP_NEAREST], &job->images[TXE_BP_NEAREST + 1]};
    for (int stride = 0; stride < job->plan.levels[0].width; stride = txe_max(4 * stride, 1))
        TXE_TRY(draw_checked(job, &nearest, &txe_shader_stereo_spread, nearest.latest, stride));
    return draw_checked(job, found, &txe_shader_stereo_fill, nearest.latest, 0);
}

/* Across, then down. */
static txe_status median(turns *found, const txe_image *guide, int radius, int stride,
                         bool guided) {
    for (int down = 0; down < 2; down++)
        TXE_TRY(
            draw_next(found, &(txe_pass){
                                 .shader = &txe_shader_stereo_median,
                                 .inputs = {{"src", found->latest}, {"guide", guide}},
                                 .defines = {{"RADIUS", radius}, {"GUIDED", guided}},
                                 .uniforms = {TXE_UNIFORM("stride", stride * !down, stride * down)},
                             }));
    return TXE_OK;
}

static txe_status pack(txe_image *dst, txe_format format, const txe_image *found,
                       const txe_stereo_opts *opts) {
    int first = opts->min_disparity, last = first + opts->disparities - 1;
    return txe_draw(&(txe_pass){
        .shader = format == TXE_FORMAT_GREY ? &txe_shader_stereo_confidence
                                            : &txe_shader_stereo_disparity,
        .dst = dst,
        .shape = {format, found->shape.width, found->shape.height},
        .inputs = {{"src", found}},
        .uniforms = {TXE_UNIFORM("range", first * TXE_DISPARITY_SCALE, last * TXE_DISPARITY_SCALE),
                     TXE_UNIFORM("unit", opts->subpixel ? 1 : TXE_DISPARITY_SCALE),
                     TXE_UNIFORM("least_confidence", opts->min_confidence)},
    });
}

txe_status txe_bp_refine(txe_image *disparity, txe_image *confidence, txe_bp_job *job) {
    const txe_stereo_opts *opts = &job->plan.opts;
    txe_image *images = job->images;
    const txe_image *guide = &images[opts->half_size ? TXE_BP_FULL_GUIDE : TXE_BP_GUIDE];
    turns found = {&images[TXE_BP_FOUND], &images[TXE_BP_FOUND + 1]};
    TXE_TRY(check_and_fill(job, &found));
    TXE_TRY(median(&found, guide, 3, 1 + job->plan.scale, true));
    TXE_TRY(median(&found, guide, 2, 1, false));
    if (confidence)
        TXE_TRY(pack(confidence, TXE_FORMAT_GREY, found.latest, opts));
    return pack(disparity, TXE_FORMAT_GREY16, found.latest, opts);
}
