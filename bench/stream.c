/* Times a pipeline through the C interface: on the GPU, with transfers, and streamed.
 *
 *     stream WIDTH HEIGHT SECONDS PIPELINE...
 */
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "bench/support/timing.h"

typedef struct {
    txe_context *gpu;
    txe_pipeline *pipeline; /* Null for the transfers alone. */
    txe_image *frame, *result;
    txe_view in, out;
    txe_readback *readbacks[2];
    int frames_streamed;
} job;

static void compute(void *user) {
    job *job = user;
    bench_check(job->gpu, txe_pipeline_run(job->result, job->frame, job->pipeline));
}

static const txe_image *send_and_compute(job *job) {
    bench_check(job->gpu, txe_upload(job->frame, &job->in));
    if (job->pipeline)
        compute(job);
    return job->pipeline ? job->result : job->frame;
}

static void round_trip(void *user) {
    job *job = user;
    bench_check(job->gpu, txe_download(&job->out, send_and_compute(job)));
}

static void stream(void *user) {
    job *job = user;
    int turn = job->frames_streamed++ % 2;
    bench_check(job->gpu,
                txe_readback_begin(job->readbacks[turn], send_and_compute(job), &job->out));
    txe_view earlier;
    if (job->frames_streamed > 1)
        bench_check(job->gpu, txe_readback_end(&earlier, job->readbacks[!turn]));
}

static void report(job *job, double seconds) {
    bench_time trip = bench_measure(job->gpu, round_trip, job, seconds);
    bench_time streamed = bench_measure(job->gpu, stream, job, seconds);
    double compute_ms = job->pipeline ? bench_measure(job->gpu, compute, job, seconds).ms : 0;
    printf("{\"compute\": %g, \"round_trip\": %g, \"streamed\": %g, \"streamed_cpu\": %g}\n",
           compute_ms, trip.ms, streamed.ms, streamed.cpu_ms);
}

int main(int argc, char **argv) {
    if (argc < 4)
        return 2;
    int width = (int)strtol(argv[1], nullptr, 10), height = (int)strtol(argv[2], nullptr, 10);
    double seconds = strtod(argv[3], nullptr);
    size_t size = (size_t)width * height;
    uint8_t *pixels = malloc(2 * size);
    if (!pixels)
        return 1;
    txe_random random = {1};
    for (size_t i = 0; i < size; i++)
        pixels[i] = (uint8_t)txe_random_bits(&random);

    job job = {.in = txe_view_of(pixels, TXE_LAYOUT_GREY, width, height, 0),
               .out = txe_view_of(pixels + size, TXE_LAYOUT_GREY, width, height, 0)};
    txe_status created = txe_context_create(&job.gpu, nullptr);
    bench_check(job.gpu, created);
    job.frame = txe_image_create(job.gpu);
    job.result = txe_image_create(job.gpu);
    for (int i = 0; i < 2; i++)
        bench_check(job.gpu, txe_readback_create(&job.readbacks[i], job.gpu));

    report(&job, seconds);
    for (int i = 4; i < argc; i++) {
        bench_check(job.gpu, txe_pipeline_create(&job.pipeline, job.gpu, argv[i]));
        report(&job, seconds);
        txe_pipeline_destroy(job.pipeline);
    }

    for (int i = 0; i < 2; i++)
        txe_readback_destroy(job.readbacks[i]);
    txe_image_destroy(job.frame);
    txe_image_destroy(job.result);
    txe_context_destroy(job.gpu);
    free(pixels);
    return 0;
}
