/* Makes each allocation and each GL object fail in turn. The sanitizers see leaks on the host. */
#include "tests/faults/faults.h"

static txe_status run_text(txe_context *ctx, const void *text) {
    static uint8_t bytes[70 * 30];
    for (int i = 0; i < TXE_COUNT(bytes); i++)
        bytes[i] = i % 70 > 30 && i / 70 > 12 ? 200 : i % 7;
    txe_view view = txe_view_of(bytes, TXE_LAYOUT_GREY, 70, 30, 0);
    txe_image *image = txe_image_create(ctx);
    txe_pipeline *pipeline = nullptr;
    txe_status status = txe_upload(image, &view);
    if (status == TXE_OK)
        status = txe_pipeline_create(&pipeline, ctx, text);
    if (status == TXE_OK)
        status = txe_pipeline_run(image, image, pipeline);
    txe_status finished = txe_finish(ctx);
    txe_pipeline_destroy(pipeline);
    txe_image_destroy(image);
    return status ? status : finished;
}

static void every_operation_survives(void) {
    const txe_op_info *op;
    for (int i = 0; (op = txe_op_at(test_gpu(), i)); i++) {
        test_trying("%s", op->name);
        if (op->examples[0])
            fail_each_in_turn(test_gpu(), run_text, op->examples[0]);
    }
}

static void tiling_survives(void) {
    fail_each_in_turn(test_gpu_with(0, 64), run_text, "gaussian,sobel");
}

static txe_status start_and_run(txe_context *, const void *text) {
    txe_context *ctx;
    txe_status status = txe_context_create(&ctx, nullptr);
    if (status == TXE_OK && (status = run_text(ctx, text)) != TXE_OK) {
        faults.countdown = 0;
        CHECK_OK(ctx, run_text(ctx, text));
    }
    CHECK(status == TXE_OK || *txe_message(ctx));
    txe_context_destroy(ctx);
    return TXE_OK;
}

static void starting_and_compiling_survive(void) {
    fail_each_in_turn(test_gpu(), start_and_run, "invert");
}

TEST_CASES(CASE(every_operation_survives), CASE(tiling_survives),
           CASE(starting_and_compiling_survive));
