#include <texeleye/combine.h>

#include "tests/support/picture.h"

static double distance(picture src, int x, int y, int channel, const void *other) {
    return abs(picture_at(src, x, y)[channel] - picture_at(*(const picture *)other, x, y)[channel]);
}

static double mixture(picture src, int x, int y, int channel, const void *other) {
    return 0.7 * picture_at(src, x, y)[channel] +
           0.3 * picture_at(*(const picture *)other, x, y)[channel];
}

static void two_images_combine(void) {
    txe_context *ctx = test_gpu();
    txe_random random = {1};
    for (int round = 0; round < 30; round = test_next_round(round)) {
        picture a = picture_awkward(&random, round, 0);
        picture b = picture_noise(&random, a.width, a.height, a.channels);
        txe_image *first = picture_upload(ctx, a), *second = picture_upload(ctx, b),
                  *out = test_image(ctx);
        CHECK_OK(ctx, txe_difference(out, first, &(txe_difference_opts){second}));
        CHECK_REFERENCE(picture_download(out), a, distance, &b, 0);
        CHECK_OK(ctx, txe_blend_images(second, first, &(txe_blend_opts){second, 0.3F}));
        CHECK_REFERENCE(picture_download(second), a, mixture, &b, 0.51);
    }
}

static void the_images_must_match(void) {
    txe_context *ctx = test_gpu();
    txe_image *grey = picture_upload(ctx, picture_black(4, 3, 1));
    txe_difference_opts opts = {picture_upload(ctx, picture_black(5, 3, 3))};
    CHECK_FAILS(ctx, txe_difference(grey, grey, &opts), TXE_ERR_ARGUMENT,
                "grey 4x3, and the other is colour 5x3");
    CHECK_FAILS(ctx, txe_blend_images(grey, grey, nullptr), TXE_ERR_ARGUMENT, "with is required");
}

/* Shows the background `first` once, and then `then` again and again. */
static picture after(picture first, picture then, int frames, txe_background_opts opts) {
    txe_context *ctx = test_gpu();
    txe_image *start = picture_upload(ctx, first), *frame = picture_upload(ctx, then),
              *out = test_image(ctx);
    txe_background_model *model;
    CHECK_OK(ctx, txe_background_model_create(&model, ctx));
    txe_status status = TXE_OK;
    for (int i = 0; i <= frames && status == TXE_OK; i++)
        status = txe_background(out, i ? frame : start, model, &opts);
    txe_background_model_destroy(model);
    CHECK_OK(ctx, status);
    return picture_download(out);
}

static void the_background_is_a_running_mean_at_any_rate(void) {
    static const struct {
        float rate;
        int frames;
    } runs[] = {{1, 1}, {0, 3}, {0.5F, 3}, {0.05F, 20}, {0.002F, 4000}, {0.00005F, 4000}};
    txe_random random = {2};
    for (int i = 0; i < TXE_COUNT(runs); i++) {
        picture first = picture_noise(&random, 9, 7, i % 2 ? 1 : 3);
        picture then = picture_noise(&random, 9, 7, first.channels);
        picture got = after(first, then, runs[i].frames,
                            (txe_background_opts){runs[i].rate, 0, TXE_BACKGROUND_MODEL});
        double left = pow(1.0 - runs[i].rate, runs[i].frames);
        for (int j = 0; j < 9 * 7 * first.channels; j++) {
            double wanted = then.bytes[j] + left * (first.bytes[j] - then.bytes[j]);
            CHECK_THAT(fabs(got.bytes[j] - wanted) < 0.6, "%d, not %g, at a rate of %g",
                       got.bytes[j], wanted, runs[i].rate);
        }
    }
}

static void motion_is_what_differs_from_the_past(void) {
    txe_background_opts opts = txe_background_defaults();
    picture still = {3, 1, 3, (uint8_t[]){9, 9, 9, 9, 9, 9, 99, 9, 9}};
    picture moved = {3, 1, 3, (uint8_t[]){34, 34, 34, 9, 9, 35, 73, 9, 9}};
    CHECK_PICTURE(after(still, moved, 1, opts), ((picture){3, 1, 1, (uint8_t[]){0, 255, 255}}), 0);
    CHECK_PICTURE(after(still, moved, 0, opts), picture_black(3, 1, 1), 0);
    /* Another size starts afresh. */
    CHECK_PICTURE(after(picture_black(5, 2, 1), moved, 1, opts), picture_black(3, 1, 1), 0);
    opts.output = TXE_BACKGROUND_DIFFERENCE;
    CHECK_REFERENCE(after(still, moved, 1, opts), still, distance, &moved, 0);
}

TEST_CASES(CASE(two_images_combine), CASE(the_images_must_match),
           CASE(the_background_is_a_running_mean_at_any_rate),
           CASE(motion_is_what_differs_from_the_past));
