/* Shows where a pipeline's time goes: the CPU's share before each pass, and the pass itself.
 *
 *     passes PICTURE PREPARATION PIPELINE...
 *     passes street.jpg gray,resize:width=640:height=480 canny
 *
 * The GPU is drained after each pass, which adds a round trip to it. */
#include <math.h>
#include <stdio.h>

#include <GLES2/gl2.h>
#include <texeleye/io.h>

#include "base/base.h"
#include "bench/support/timing.h"

enum {
    MOST_PASSES = 64,
    RUNS = 25
};

typedef struct {
    char name[48];
    int columns, rows;
    double cpu, gpu; /* The least seconds of any run. */
} step;

typedef struct {
    txe_context *gpu;
    txe_pipeline *pipeline;
    txe_image *frame, *result;
    step steps[MOST_PASSES + 1];
    int count;
    double since;
} job;

static void record(void *user, const txe_pass_info *pass) {
    job *job = user;
    double queued = txe_seconds();
    glFinish();
    step *now = &job->steps[txe_min(job->count++, MOST_PASSES)];
    now->cpu = fmin(now->cpu, queued - job->since);
    now->gpu = fmin(now->gpu, txe_seconds() - queued);
    now->columns = pass->columns;
    now->rows = pass->rows;
    snprintf(now->name, sizeof now->name, "%s", pass->name);
    job->since = txe_seconds();
}

static void run(void *user) {
    job *job = user;
    bench_check(job->gpu, txe_pipeline_run(job->result, job->frame, job->pipeline));
}

static void profile(job *job) {
    for (int i = 0; i <= MOST_PASSES; i++)
        job->steps[i].cpu = job->steps[i].gpu = INFINITY;
    double after_last = INFINITY;
    txe_context_trace(job->gpu, &(txe_tracer){.pass = record, .user = job});
    for (int i = 0; i < RUNS; i++) {
        job->count = 0;
        job->since = txe_seconds();
        run(job);
        bench_check(job->gpu, txe_finish(job->gpu));
        after_last = fmin(after_last, txe_seconds() - job->since);
    }
    txe_context_trace(job->gpu, nullptr);
    for (step *each = job->steps; each < job->steps + txe_min(job->count, MOST_PASSES); each++)
        printf("  %6.0f %6.0f  %s %dx%d\n", each->cpu * 1e6, each->gpu * 1e6, each->name,
               each->columns, each->rows);
    printf("  %6.0f\n", after_last * 1e6);
}

int main(int argc, char **argv) {
    if (argc < 4)
        return 2;
    job job = {};
    txe_status created = txe_context_create(&job.gpu, nullptr);
    bench_check(job.gpu, created);
    bench_check(job.gpu, txe_io_register(job.gpu));
    job.frame = txe_image_create(job.gpu);
    job.result = txe_image_create(job.gpu);
    bench_check(job.gpu, txe_image_load(job.frame, argv[1]));
    bench_check(job.gpu, txe_pipeline_create(&job.pipeline, job.gpu, argv[2]));
    bench_check(job.gpu, txe_pipeline_run(job.frame, job.frame, job.pipeline));
    printf("     CPU    GPU  in microseconds, after %s\n", argv[2]);
    for (int i = 3; i < argc; i++) {
        txe_pipeline_destroy(job.pipeline);
        bench_check(job.gpu, txe_pipeline_create(&job.pipeline, job.gpu, argv[i]));
        printf("%s: %.1f\n", argv[i], 1000 * bench_measure(job.gpu, run, &job, 0.05).ms);
        profile(&job);
    }
    txe_pipeline_destroy(job.pipeline);
    txe_image_destroy(job.frame);
    txe_image_destroy(job.result);
    txe_context_destroy(job.gpu);
    return 0;
}
