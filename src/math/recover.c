/* Each iteration takes a step that the prior asks for, and then projects the image back onto those
 * that have the given measurements. The sums are orthogonal, so the projection is exact: transform,
 * put the measurements in, and transform back. */
#include <texeleye/sensing.h>

#include <endian.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <texeleye/denoise.h>

#include "core/draw.h"
#include "core/transfer.h"
#include "math/hadamard.h"
#include "shaders.h"

enum {
    MAX_CHANNELS = 3,
    SEARCH = 7, /* Of the denoiser. */
};

/* The primal step in levels, which falls from the first iteration to the last. */
constexpr float FIRST_STEP = 40.0F;
constexpr float LAST_STEP = 1.0F;
/* The primal step times the dual step. Past 0.5 the iteration is unstable. */
constexpr float STEP_PRODUCT = 0.45F;

/* The noise that the denoiser is told of, in levels. */
constexpr float FIRST_SIGMA = 10.0F;
constexpr float LAST_SIGMA = 5.0F;
/* The mean of three channels has less. */
constexpr float COLOUR_SIGMA = 0.7F;
/* The primal step for hue, which stays with total variation. */
constexpr float HUE_STEP = 1.0F;
/* The part of the last projection's move that the denoiser sees twice, as in ADMM. */
constexpr float CARRY = 0.7F;

typedef struct {
    txe_image measured; /* Each measurement at its place in the transform, and 0 elsewhere. */
    txe_image plane;    /* The estimate. */
    txe_image stepped;  /* What it was before the projection, times the signs. */
    txe_image dual;
} channel;

typedef struct {
    txe_shape shape;
    int count; /* Of channels. */
    channel channels[MAX_CHANNELS];
    txe_image signs, picture, denoised;
    txe_image next_duals[MAX_CHANNELS];
} recovery;

static txe_status upload_measurements(recovery *job, const txe_measurements *given,
                                      uint16_t *places) {
    txe_random random = {given->seed};
    TXE_TRY(txe_draw_signs(&job->signs, job->shape, &random));
    size_t width = 2 * (size_t)txe_columns(job->shape), taken = 0;
    for (int i = 0; i < job->count; i++) {
        memset(places, 0, width * given->height * sizeof *places);
        for (txe_sampler at = txe_sampler_start(given, i, &random); txe_sampler_next(&at);)
            places[at.y * width + at.x] =
                htole16(txe_max(given->values[taken++] + TXE_PLANE_ZERO, 1));
        TXE_TRY(txe_write_texels(&job->channels[i].measured, job->shape, places,
                                 width * sizeof *places));
    }
    return TXE_OK;
}

static txe_status project(channel *one, const recovery *job) {
    TXE_TRY(txe_hadamard(&one->plane, &one->stepped, &job->signs, TXE_HADAMARD_DOWN, false));
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_recover_project,
        .dst = &one->plane,
        .inputs = {{"src", &one->plane}, {"measured", &one->measured}},
        .uniforms = {TXE_UNIFORM("apart", txe_stride_across(job->shape.width) / 2.0, 0)},
    }));
    return txe_hadamard(&one->plane, &one->plane, &job->signs, TXE_HADAMARD_UP, false);
}

static txe_status start_from_grey(channel *one, const recovery *job) {
    for (int is_dual = 0; is_dual < 2; is_dual++)
        TXE_TRY(txe_draw(&(txe_pass){
            .shader = &txe_shader_recover_start,
            .dst = is_dual ? &one->dual : &one->stepped,
            .shape = job->shape,
            .uniforms = {TXE_UNIFORM("is_dual", is_dual)},
        }));
    return project(one, job);
}

/* Grey has no other channels, and its shaders no use for them. */
static const channel *after(const recovery *job, int index, int offset) {
    return &job->channels[(index + offset) % job->count];
}

static txe_status ascend_duals(recovery *job, float step) {
    for (int i = 0; i < job->count; i++)
        TXE_TRY(txe_draw(&(txe_pass){
            .shader = &txe_shader_recover_dual,
            .dst = &job->next_duals[i],
            .inputs = {{"src", &job->channels[i].plane},
                       {"dual", &job->channels[i].dual},
                       {job->count > 1 ? "second" : nullptr, &after(job, i, 1)->plane},
                       {"second_dual", &after(job, i, 1)->dual},
                       {"third", &after(job, i, 2)->plane},
                       {"third_dual", &after(job, i, 2)->dual}},
            .defines = {{"CHANNELS", job->count}},
            .uniforms = {TXE_UNIFORM("dual_step", step)},
        }));
    for (int i = 0; i < job->count; i++)
        txe_image_move(&job->channels[i].dual, &job->next_duals[i]);
    return TXE_OK;
}

static txe_status descend(recovery *job, float step, bool denoised) {
    for (int i = 0; i < job->count; i++) {
        channel *one = &job->channels[i];
        TXE_TRY(txe_draw(&(txe_pass){
            .shader = &txe_shader_recover_primal,
            .dst = &one->stepped,
            .inputs = {{"src", &one->plane},
                       {"dual", &one->dual},
                       {"signs", &job->signs},
                       {denoised ? "denoised" : nullptr, &job->denoised},
                       {"noisy", &job->picture},
                       {"second_dual", &after(job, i, 1)->dual},
                       {"third_dual", &after(job, i, 2)->dual}},
            .defines = {{"CHANNELS", job->count}, {"DENOISED", denoised}},
            .uniforms = {TXE_UNIFORM("primal_step", step)},
        }));
        TXE_TRY(project(one, job));
    }
    return TXE_OK;
}

static txe_status lower_variation(recovery *job, float step) {
    TXE_TRY(ascend_duals(job, STEP_PRODUCT / step));
    return descend(job, step, false);
}

static txe_status draw_picture(recovery *job, txe_format format, float carry) {
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_recover_picture,
        .dst = &job->picture,
        .shape = {format, job->shape.width, job->shape.height},
        .inputs = {{"src", &job->channels[0].plane},
                   {"stepped", &job->channels[0].stepped},
                   {"signs", &job->signs},
                   {job->count > 1 ? "green" : nullptr, &job->channels[1].plane},
                   {"green_stepped", &job->channels[1].stepped},
                   {"blue", &job->channels[2].plane},
                   {"blue_stepped", &job->channels[2].stepped}},
        .defines = {{"CHANNELS", job->count}, {"COLOUR", format == TXE_FORMAT_COLOUR}},
        .uniforms = {TXE_UNIFORM("carry", carry)},
    });
}

static txe_status refine(recovery *job, float sigma) {
    txe_denoise_opts opts = txe_denoise_defaults();
    opts.sigma = job->count == 1 ? sigma : sigma * COLOUR_SIGMA;
    opts.search = SEARCH;
    TXE_TRY(draw_picture(job, TXE_FORMAT_GREY, CARRY));
    TXE_TRY(txe_denoise(&job->denoised, &job->picture, &opts));
    if (job->count > 1)
        TXE_TRY(ascend_duals(job, STEP_PRODUCT / HUE_STEP));
    return descend(job, HUE_STEP, true);
}

/* Falls by the same factor at each of `count` iterations. */
static float falling(float first, float last, int iteration, int count) {
    return last * powf(first / last, 1 - (float)(iteration + 1) / (float)count);
}

static txe_status run(recovery *job, const txe_measurements *given, txe_recover_opts opts) {
    uint16_t *places = malloc((size_t)txe_columns(job->shape) * given->height * 4);
    txe_status uploaded =
        places ? upload_measurements(job, given, places) : txe_fail_memory(job->signs.ctx);
    free(places);
    TXE_TRY(uploaded);
    for (int i = 0; i < job->count; i++)
        TXE_TRY(start_from_grey(&job->channels[i], job));
    for (int i = 0; i < opts.iterations; i++)
        TXE_TRY(lower_variation(job, falling(FIRST_STEP, LAST_STEP, i, opts.iterations)));
    for (int i = 0; i < opts.refinements; i++)
        TXE_TRY(refine(job, falling(FIRST_SIGMA, LAST_SIGMA, i, opts.refinements)));
    return draw_picture(job, job->count == 1 ? TXE_FORMAT_GREY : TXE_FORMAT_COLOUR, 0);
}

/* An iteration takes away the rate's share of the error in smooth areas. */
static txe_recover_opts settle(txe_recover_opts opts, const txe_measurements *given) {
    double rate = (double)given->count / (double)txe_value_count(given);
    if (rate == 0 || rate == 1)
        return (txe_recover_opts){};
    if (!opts.iterations)
        opts.iterations = (int)lround(fmin(fmax(8 / rate, 24), 400));
    return opts;
}

txe_recover_opts txe_recover_defaults(void) {
    return (txe_recover_opts){};
}

static txe_status check_count(txe_context *ctx, const char *name, int count) {
    if (count >= 0 && count <= TXE_RECOVER_MAX_ITERATIONS)
        return TXE_OK;
    return txe_fail(ctx, TXE_ERR_ARGUMENT, "recover: %s %d is outside 0..%d", name, count,
                    TXE_RECOVER_MAX_ITERATIONS);
}

txe_status txe_recover(txe_image *dst, const txe_measurements *measurements,
                       const txe_recover_opts *given_opts) {
    if (!dst)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = dst->ctx;
    txe_recover_opts opts = given_opts ? *given_opts : txe_recover_defaults();
    TXE_TRY(check_count(ctx, "iterations", opts.iterations));
    TXE_TRY(check_count(ctx, "refinements", opts.refinements));
    TXE_TRY(txe_check_measurements(measurements, txe_error_of(ctx)));

    txe_image empty = txe_image_empty(ctx);
    recovery job = {.count = measurements->channels};
    job.signs = job.picture = job.denoised = empty;
    TXE_TRY(txe_plane_shape(&job.shape, ctx, "recover", measurements));
    for (int i = 0; i < MAX_CHANNELS; i++) {
        job.channels[i] = (channel){empty, empty, empty, empty};
        job.next_duals[i] = empty;
    }
    opts = settle(opts, measurements);
    txe_explain(ctx, "recover: %d iterations of total variation, and %d of the denoiser",
                opts.iterations, opts.refinements);
    txe_status status = run(&job, measurements, opts);
    if (status == TXE_OK)
        txe_image_move(dst, &job.picture);
    for (int i = 0; i < MAX_CHANNELS; i++) {
        txe_image_reset(&job.channels[i].measured);
        txe_image_reset(&job.channels[i].plane);
        txe_image_reset(&job.channels[i].stepped);
        txe_image_reset(&job.channels[i].dual);
        txe_image_reset(&job.next_duals[i]);
    }
    txe_image_reset(&job.signs);
    txe_image_reset(&job.picture);
    txe_image_reset(&job.denoised);
    return status;
}
