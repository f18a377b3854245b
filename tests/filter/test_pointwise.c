#include "tests/support/picture.h"

static double opencv_gray(picture src, int x, int y, [[maybe_unused]] int channel, const void *) {
    const uint8_t *p = picture_at(src, x, y);
    return src.channels == 1 ? p[0] : (p[0] * 9798 + p[1] * 19235 + p[2] * 3735 + 16384) >> 15;
}

static double inverse(picture src, int x, int y, int channel, const void *) {
    return 255 - picture_at(src, x, y)[channel];
}

static double above(picture src, int x, int y, int channel, const void *value) {
    return picture_at(src, x, y)[channel] > *(const float *)value ? 255 : 0;
}

static void each_equals_its_definition(void) {
    static const float values[] = {0, 0.5F, 99.9F, 127, 254, 255};
    txe_context *ctx = test_gpu();
    txe_random random = {1};
    txe_image *out = test_image(ctx);
    for (int round = 0; round < 36; round = test_next_round(round)) {
        picture src = picture_awkward(&random, round, 0);
        txe_image *in = picture_upload(ctx, src);
        CHECK_OK(ctx, txe_copy(out, in));
        CHECK_PICTURE(picture_download(out), src, 0);
        CHECK_OK(ctx, txe_gray(out, in));
        CHECK(txe_image_format(out) == TXE_FORMAT_GREY);
        CHECK_REFERENCE(picture_download(out), src, opencv_gray, nullptr, 0);
        CHECK_OK(ctx, txe_invert(out, in));
        CHECK_REFERENCE(picture_download(out), src, inverse, nullptr, 0);
        txe_threshold_opts opts = {.value = values[txe_random_below(&random, TXE_COUNT(values))]};
        CHECK_OK(ctx, txe_threshold(out, in, &opts));
        CHECK_REFERENCE(picture_download(out), src, above, &opts.value, 0);
        CHECK_PICTURE(picture_download(in), src, 0);
    }
}

static void uploading_as_grey_equals_gray(void) {
    txe_context *ctx = test_gpu();
    txe_random random = {2};
    txe_image *grey = test_image(ctx);
    for (int round = 0; round < 14; round = test_next_round(round)) {
        picture src = picture_awkward(&random, round, 3);
        txe_view view = picture_view(src);
        CHECK_OK(ctx, txe_upload_grey(grey, &view));
        CHECK_REFERENCE(picture_download(grey), src, opencv_gray, nullptr, 0);
    }
}

TEST_CASES(CASE(each_equals_its_definition), CASE(uploading_as_grey_equals_gray));
