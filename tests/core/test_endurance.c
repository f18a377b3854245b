#include "tests/support/picture.h"

#include <glob.h>
#include <malloc.h>

typedef struct {
    txe_counters gpu;
    size_t heap_bytes, descriptors;
} usage;

static usage usage_now(txe_context *ctx) {
    glob_t open_files;
    CHECK_OK(ctx, txe_finish(ctx));
    CHECK(glob("/proc/self/fd/*", 0, nullptr, &open_files) == 0);
    struct mallinfo2 heap = mallinfo2();
    usage now = {txe_context_counters(ctx), heap.uordblks + heap.hblkhd, open_files.gl_pathc};
    globfree(&open_files);
    return now;
}

static void run_frame(txe_image *image, const char *text, int width, int height) {
    static uint8_t in[64 * 64 * 2], out[64 * 64];
    txe_context *ctx = txe_image_context(image);
    txe_view from = txe_view_of(in, TXE_LAYOUT_YUYV, width, height, 0);
    txe_view to = txe_view_of(out, TXE_LAYOUT_GREY, width, height, 0);
    txe_pipeline *pipeline;
    CHECK_OK(ctx, txe_pipeline_create(&pipeline, ctx, text));
    CHECK_OK(ctx, txe_upload_grey(image, &from));
    CHECK_OK(ctx, txe_pipeline_run(image, image, pipeline));
    CHECK_OK(ctx, txe_download(&to, image));
    txe_pipeline_destroy(pipeline);
}

static void check_flat(usage before, usage after) {
    CHECK(after.descriptors == before.descriptors);
    CHECK_THAT(after.heap_bytes < before.heap_bytes + (1 << 20),
               "the heap grew from %zu to %zu bytes", before.heap_bytes, after.heap_bytes);
    CHECK(after.gpu.programs_compiled == before.gpu.programs_compiled);
}

static void ten_thousand_frames_make_nothing_new(void) {
    txe_context *ctx = test_gpu();
    txe_image *image = test_image(ctx);
    usage before = {};
    for (int frame = 0; frame < 10000; frame++) {
        run_frame(image, "gray,gaussian,sobel,threshold", 32, 24);
        if (frame == 3)
            before = usage_now(ctx);
    }
    usage after = usage_now(ctx);
    check_flat(before, after);
    CHECK(after.gpu.textures_created == before.gpu.textures_created);
}

/* ENDURANCE_FRAMES=100000 is the long run, which CI makes. */
static void changing_sizes_and_pipelines_stay_flat(void) {
    static const char *const pipelines[] = {"sobel,threshold", "gaussian:size=3", "invert",
                                            "gaussian,invert"};
    const char *wanted = getenv("ENDURANCE_FRAMES");
    long frames = wanted ? strtol(wanted, nullptr, 10) : 4000;
    txe_context *ctx = test_gpu();
    txe_image *image = test_image(ctx);
    txe_random random = {1};
    usage before = {};
    for (long frame = 0; frame < frames; frame++) {
        run_frame(image, pipelines[frame % TXE_COUNT(pipelines)],
                  16 + txe_random_below(&random, 49), 16 + txe_random_below(&random, 49));
        if (frame == 2000)
            before = usage_now(ctx);
    }
    usage after = usage_now(ctx);
    check_flat(before, after);
    CHECK(after.gpu.peak_texture_bytes < 2 * before.gpu.peak_texture_bytes);
}

TEST_CASES(CASE(ten_thousand_frames_make_nothing_new),
           CASE(changing_sizes_and_pipelines_stay_flat));
