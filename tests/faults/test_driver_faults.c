#include "tests/faults/faults.h"

#include "core/draw.h"
#include "shaders.h"

static void a_skipped_draw_is_an_error_and_no_stale_image(void) {
    txe_context *ctx = test_gpu();
    picture src = picture_black(8, 8, 1);
    txe_view view = picture_view(src);
    txe_image *in = picture_upload(ctx, src), *out = picture_upload(ctx, src);
    faults.skip_draws = true;
    (void)txe_sobel(out, in, nullptr);
    txe_status first = txe_download(&view, out);
    faults.skip_draws = false;
    CHECK_FAILS(ctx, first, TXE_ERR_SHADER, "draws nothing");
    CHECK_FAILS(ctx, txe_download(&view, out), TXE_ERR_GPU, "failed");
    CHECK_FAILS(ctx, txe_invert(out, out), TXE_ERR_GPU, "failed");
    CHECK_OK(ctx, txe_sobel(out, in, nullptr));
    CHECK_PICTURE(picture_download(out), src, 0);
}

static void a_lost_context_is_reported_and_another_works(void) {
    txe_context *ctx;
    CHECK_OK(ctx, txe_context_create(&ctx, nullptr));
    txe_image *image = txe_image_create(ctx);
    picture src = picture_black(8, 8, 1);
    txe_view view = picture_view(src);
    CHECK_OK(ctx, txe_upload(image, &view));
    faults.lose_context = true;
    txe_status status = txe_download(&view, image);
    faults.lose_context = false;
    CHECK_FAILS(ctx, status, TXE_ERR_CONTEXT_LOST, "create another");
    CHECK_FAILS(ctx, txe_sobel(image, image, nullptr), TXE_ERR_CONTEXT_LOST, "create another");
    txe_image_destroy(image);
    txe_context_destroy(ctx);
    CHECK_PICTURE(picture_run(test_gpu_with(0, 512), src, "sobel"), src, 0);
}

static int draws_for_copy(txe_image *out, const txe_image *in, float cost) {
    txe_context *ctx = txe_image_context(in);
    faults = (fault_plan){};
    CHECK_OK(ctx,
             txe_draw(&(txe_pass){
                 .shader = &txe_shader_copy, .dst = out, .inputs = {{"src", in}}, .cost = cost}));
    CHECK_OK(ctx, txe_flush(ctx));
    return faults.draws;
}

static void heavy_passes_are_split_and_light_ones_never_wait(void) {
    txe_context *ctx = test_gpu();
    txe_random random = {1};
    picture src = picture_noise(&random, 101, 57, 3);
    txe_image *in = picture_upload(ctx, src), *out = test_image(ctx);
    draws_for_copy(out, in, 0);
    CHECK(draws_for_copy(out, in, 0) == 1 && faults.finishes == 0);
    CHECK(draws_for_copy(out, in, 100) == 1 && faults.finishes == 0);
    CHECK_OK(ctx, txe_invert(out, in));
    /* So heavy that the first strips are pieces of a row. */
    CHECK(draws_for_copy(out, in, 1e6F) > 3);
    CHECK_PICTURE(picture_download(out), src, 0);
}

TEST_CASES(CASE(a_skipped_draw_is_an_error_and_no_stale_image),
           CASE(a_lost_context_is_reported_and_another_works),
           CASE(heavy_passes_are_split_and_light_ones_never_wait));
