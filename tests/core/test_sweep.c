/* Runs every example of every operation, on each kind of GPU that can be forced. CI also hands
 * the programs that this compiles to the boards' compilers.
 * SWEEP_ONLY="sobel gray" narrows it. */
#include "tests/support/picture.h"

#include "base/text.h"
#include "core/gpu.h"

enum {
    WIDTH = 301,
    HEIGHT = 263
}; /* Large enough for the largest kernel to have an interior. */

typedef void example_check(const char *text, picture src);

static picture patches(int channels) {
    txe_random random = {1};
    picture p = picture_noise(&random, WIDTH, HEIGHT, channels);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            for (int c = 0; c < channels; c++)
                picture_at(p, x, y)[c] =
                    picture_at(p, x, y)[c] / 16 + (x / 43 + y / 37 + c) % 3 * 100;
    return p;
}

static void for_each_example(example_check *check) {
    test_is_long();
    picture grey = patches(1), colour = patches(3);
    const txe_op_info *op;
    for (int i = 0; (op = txe_op_at(test_gpu(), i)); i++) {
        for (int j = 0; j < TXE_MAX_EXAMPLES && op->examples[j]; j++) {
            const char *only = getenv("SWEEP_ONLY");
            if (only && !txe_has_word(only, op->name))
                continue;
            test_trying("%s", op->examples[j]);
            check(op->examples[j], grey);
            if (op->formats & TXE_FORMAT_BIT(TXE_FORMAT_COLOUR))
                check(op->examples[j], colour);
        }
    }
}

static txe_status run_frames(txe_context *ctx, const char *text, picture src, int frames,
                             txe_counters *after_each) {
    txe_image *in = picture_upload(ctx, src), *out = test_image(ctx);
    txe_pipeline *pipeline;
    txe_status status = txe_pipeline_create(&pipeline, ctx, text);
    for (int i = 0; i < frames && status == TXE_OK; i++) {
        status = txe_pipeline_run(out, in, pipeline);
        if (status == TXE_OK)
            status = txe_finish(ctx);
        after_each[i] = txe_context_counters(ctx);
    }
    txe_pipeline_destroy(pipeline);
    return status;
}

static void check_steady(const char *text, picture src) {
    txe_context *ctx = test_gpu();
    txe_counters after[4] = {};
    CHECK_OK(ctx, run_frames(ctx, text, src, 4, after));
    CHECK(after[3].programs_compiled == after[2].programs_compiled);
    CHECK(after[3].textures_created == after[2].textures_created);
}

static void nothing_is_made_after_the_first_frames(void) {
    for_each_example(check_steady);
}

static void check_small_gpu(const char *text, picture src) {
    picture wanted = picture_run(test_gpu(), src, text);
    CHECK_PICTURE(picture_run(test_small_gpu(), src, text), wanted, 1);
}

static void a_small_gpu_agrees(void) {
    for_each_example(check_small_gpu);
}

static void check_fp16(const char *text, picture src) {
    txe_context *ctx = test_gpu_with(TXE_FEATURE_HIGHP | TXE_FEATURE_VERTEX_TEXTURES, 0);
    txe_counters after;
    txe_status status = run_frames(ctx, text, src, 1, &after);
    CHECK_THAT(status == TXE_OK || status == TXE_ERR_UNSUPPORTED, "%s", txe_message(ctx));
    if (status == TXE_OK) {
        picture got = picture_run(ctx, src, text);
        CHECK_PICTURE(got, picture_run(test_gpu(), src, text), 1);
    }
}

static void a_16_bit_gpu_agrees_or_refuses(void) {
    for_each_example(check_fp16);
}

/* llvmpipe filters in 8 bits, so this checks that the programs build and not what they draw. */
static void check_linear(const char *text, picture src) {
    txe_context *ctx = test_gpu_with(TXE_FEATURE_DMABUF, 0);
    ctx->features |= TXE_FEATURE_EXACT_LINEAR;
    txe_counters after;
    CHECK_OK(ctx, run_frames(ctx, text, src, 1, &after));
}

static void the_programs_for_linear_filtering_build(void) {
    for_each_example(check_linear);
}

TEST_CASES(CASE(nothing_is_made_after_the_first_frames), CASE(a_small_gpu_agrees),
           CASE(a_16_bit_gpu_agrees_or_refuses), CASE(the_programs_for_linear_filtering_build));
