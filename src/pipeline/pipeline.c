#include <texeleye/pipeline.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/fusion.h"
#include "pipeline/bind.h"

typedef struct {
    txe_bound_stage bound;
    char key[48]; /* Its result's, when an earlier stage has taken the usual one. */
    bool fused;
    double seconds;
} step;

struct txe_pipeline {
    txe_context *ctx;
    txe_parsed parsed;
    txe_image input;
    step *steps;
    int started; /* Steps whose `stop` is owed. */
    bool reads_input;
    bool timing;
    int timed_runs;
};

static txe_status start_step(txe_pipeline *pipeline, int index) {
    txe_bound_stage *bound = &pipeline->steps[index].bound;
    txe_stage *stage = &bound->stage;
    *stage = (txe_stage){.ctx = pipeline->ctx,
                         .previous = index ? &pipeline->steps[index - 1].bound.stage : nullptr,
                         .input = &pipeline->input,
                         .kept = txe_image_empty(pipeline->ctx)};
    TXE_TRY(txe_bind_stage(bound, &pipeline->parsed.stages[index], &pipeline->parsed));
    pipeline->started++;
    pipeline->reads_input |= bound->names_input || stage->op->reads_input;
    return stage->op->start ? stage->op->start(stage) : TXE_OK;
}

static txe_status build(txe_pipeline *pipeline, const char *text) {
    TXE_TRY(txe_parse_pipeline(&pipeline->parsed, text, txe_error_of(pipeline->ctx)));
    pipeline->steps = calloc(pipeline->parsed.stage_count, sizeof *pipeline->steps);
    if (!pipeline->steps)
        return txe_fail_memory(pipeline->ctx);
    for (int i = 0; i < pipeline->parsed.stage_count; i++)
        TXE_TRY(start_step(pipeline, i));
    return TXE_OK;
}

txe_status txe_pipeline_create(txe_pipeline **out, txe_context *ctx, const char *text) {
    if (!out || !ctx)
        return TXE_ERR_ARGUMENT;
    *out = nullptr;
    if (!text)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "the pipeline's text is NULL");
    txe_pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (!pipeline)
        return txe_fail_memory(ctx);
    pipeline->ctx = ctx;
    pipeline->input = txe_image_empty(ctx);
    txe_status status = build(pipeline, text);
    if (status == TXE_OK)
        *out = pipeline;
    else
        txe_pipeline_destroy(pipeline);
    return status;
}

void txe_pipeline_destroy(txe_pipeline *pipeline) {
    if (!pipeline)
        return;
    for (int i = 0; i < pipeline->started; i++) {
        txe_stage *stage = &pipeline->steps[i].bound.stage;
        if (stage->op->stop)
            stage->op->stop(stage);
        txe_buffer_free(&stage->result_values);
    }
    free(pipeline->steps);
    txe_parsed_free(&pipeline->parsed);
    free(pipeline);
}

/* The first stage reads the input itself, so that it can draw into the texture that `frame` has. */
static txe_status run_stage(txe_stage *stage, txe_image *frame) {
    const txe_op *op = stage->op;
    const txe_image *src = stage->previous ? frame : stage->input;
    if (!op->run)
        return txe_operate(op, frame, src, stage->opts);
    TXE_TRY(txe_check_source(stage->ctx, op->info.name, src, op->info.formats));
    txe_image_share(frame, src);
    return op->run(stage, frame);
}

/* Waits before each stage, unless that would part it from the pass that it joins. */
static txe_status run_timed(txe_pipeline *pipeline, txe_image *frame) {
    TXE_TRY(txe_finish(pipeline->ctx));
    step *owner = pipeline->steps;
    double start = txe_seconds();
    for (int i = 0; i < pipeline->started; i++) {
        step *step = &pipeline->steps[i];
        const txe_stage *stage = &step->bound.stage;
        step->fused = i > 0 && stage->op->joins_pass && stage->op->reach(stage->opts) == 0 &&
                      txe_can_join_held_pass(frame);
        if (!step->fused) {
            TXE_TRY(txe_finish(pipeline->ctx));
            double now = txe_seconds();
            owner->seconds += now - start;
            owner = step;
            start = now;
        }
        TXE_TRY(run_stage(&step->bound.stage, frame));
    }
    TXE_TRY(txe_finish(pipeline->ctx));
    owner->seconds += txe_seconds() - start;
    pipeline->timed_runs++;
    return TXE_OK;
}

static txe_status run_all(txe_pipeline *pipeline, txe_image *frame) {
    for (int i = 0; i < pipeline->started; i++)
        TXE_TRY(run_stage(&pipeline->steps[i].bound.stage, frame));
    return TXE_OK;
}

static void number_repeated_keys(txe_pipeline *pipeline) {
    for (int i = pipeline->started - 1; i > 0; i--) {
        step *step = &pipeline->steps[i];
        txe_result *result = &step->bound.stage.result;
        int number = 1;
        for (const txe_stage *earlier = step->bound.stage.previous; result->key && earlier;
             earlier = earlier->previous)
            number += earlier->result.key && strcmp(earlier->result.key, result->key) == 0;
        if (number > 1) {
            snprintf(step->key, sizeof step->key, "%s_%d", result->key, number);
            result->key = step->key;
        }
    }
}

txe_status txe_pipeline_run(txe_image *dst, const txe_image *src, txe_pipeline *pipeline) {
    if (!pipeline)
        return TXE_ERR_ARGUMENT;
    TXE_TRY(txe_check_source(pipeline->ctx, "pipeline", src, ~0U));
    if (!dst || dst->ctx != pipeline->ctx)
        return txe_fail(pipeline->ctx, TXE_ERR_ARGUMENT,
                        "pipeline: the destination is NULL, or belongs to another context");
    for (int i = 0; i < pipeline->started; i++)
        pipeline->steps[i].bound.stage.result = (txe_result){};

    txe_image_share(&pipeline->input, src);
    txe_status status = pipeline->timing ? run_timed(pipeline, dst) : run_all(pipeline, dst);
    if (status != TXE_OK && dst == src)
        txe_image_move(dst, &pipeline->input);
    else if (status != TXE_OK)
        txe_image_reset(dst);

    number_repeated_keys(pipeline);
    txe_image_reset(&pipeline->input);
    for (int i = 0; i < pipeline->started; i++)
        txe_image_reset(&pipeline->steps[i].bound.stage.kept);
    return status;
}

bool txe_pipeline_wants_grey(const txe_pipeline *pipeline) {
    return pipeline && !pipeline->reads_input &&
           strcmp(pipeline->steps[0].bound.stage.op->info.name, "gray") == 0;
}

const txe_result *txe_pipeline_result(const txe_pipeline *pipeline, int index) {
    for (int i = 0; pipeline && i < pipeline->started; i++) {
        const txe_result *result = &pipeline->steps[i].bound.stage.result;
        if (result->key && index-- == 0)
            return result;
    }
    return nullptr;
}

void txe_pipeline_set_timing(txe_pipeline *pipeline, bool on) {
    if (pipeline)
        pipeline->timing = on;
}

bool txe_pipeline_stage_time(txe_stage_time *out, const txe_pipeline *pipeline, int index) {
    if (!pipeline || index < 0 || index >= pipeline->started)
        return false;
    const step *step = &pipeline->steps[index];
    *out = (txe_stage_time){step->bound.stage.op->info.name, step->fused,
                            step->seconds / txe_max(pipeline->timed_runs, 1)};
    return true;
}
