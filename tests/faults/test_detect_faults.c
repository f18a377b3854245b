/* The sweep over all operations has nothing to find in its picture. This one has some of each. */
#include "tests/faults/faults.h"

enum {
    SIDE = 64
};

static txe_status find_and_draw(txe_context *ctx, const void *text) {
    static uint8_t bytes[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE - 28, y = i / SIDE - 28;
        bool in_three_quarters_of_a_disc = x * x + y * y < 400 && (x < 0 || y < 0);
        bytes[i] = in_three_quarters_of_a_disc ? 200 + i % 7 : y > 30 ? 150 : 0;
    }
    txe_view view = txe_view_of(bytes, TXE_LAYOUT_GREY, SIDE, SIDE, 0);
    txe_image *image = txe_image_create(ctx);
    txe_pipeline *pipeline = nullptr;
    txe_status status = txe_upload(image, &view);
    if (status == TXE_OK)
        status = txe_pipeline_create(&pipeline, ctx, text);
    if (status == TXE_OK)
        status = txe_pipeline_run(image, image, pipeline);
    if (status == TXE_OK)
        CHECK(txe_pipeline_result(pipeline, 0)->count > 0);
    txe_status finished = txe_finish(ctx);
    txe_pipeline_destroy(pipeline);
    txe_image_destroy(image);
    return status ? status : finished;
}

static void each_detector_survives(void) {
    static const char *const texts[] = {"sobel,lines:votes=50,draw", "sobel,segments,draw",
                                        "circles,draw", "blobs,draw", "corners:grid=8,draw"};
    for (int i = 0; i < TXE_COUNT(texts); i++) {
        test_trying("%s", texts[i]);
        fail_each_in_turn(test_gpu(), find_and_draw, texts[i]);
    }
}

TEST_CASES(CASE(each_detector_survives));
