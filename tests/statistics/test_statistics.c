#include <texeleye/statistics.h>

#include "tests/support/picture.h"

static txe_channel_stats reference(picture p, int channel) {
    txe_channel_stats stats = {.min = 255};
    for (int i = 0; i < p.width * p.height; i++) {
        int level = p.bytes[i * p.channels + channel];
        stats.min = txe_min(stats.min, level);
        stats.max = txe_max(stats.max, level);
        stats.sum += level;
        stats.nonzero += level != 0;
    }
    return stats;
}

static void check_image(const txe_image *image, picture p) {
    txe_context *ctx = txe_image_context(image);
    test_trying("%dx%dx%d", p.width, p.height, p.channels);
    txe_stats stats;
    CHECK_OK(ctx, txe_statistics(&stats, image));
    CHECK(stats.channel_count == p.channels);
    for (int c = 0; c < p.channels; c++) {
        txe_channel_stats got = stats.channels[c], wanted = reference(p, c);
        CHECK(got.min == wanted.min && got.max == wanted.max);
        CHECK(got.sum == wanted.sum && got.nonzero == wanted.nonzero);
        CHECK(fabs(got.mean - (double)wanted.sum / (p.width * p.height)) < 1e-9);
    }
    if (p.channels == 1) {
        uint64_t nonzero;
        CHECK_OK(ctx, txe_count_nonzero(&nonzero, image));
        CHECK(nonzero == stats.channels[0].nonzero);
    }
}

static void check_sizes(txe_context *ctx, int rounds) {
    txe_random random = {1};
    for (int round = 0; round < rounds; round = test_next_round(round)) {
        picture p = picture_awkward(&random, round % 30, 0);
        int least = txe_random_below(&random, 2) * 40, spread = 1 + txe_random_below(&random, 215);
        for (int i = 0; i < p.width * p.height * p.channels; i++)
            p.bytes[i] = least + p.bytes[i] % spread;
        check_image(picture_upload(ctx, p), p);
    }
}

static txe_context *fp16_gpu(void) {
    return test_gpu_with(TXE_FEATURE_HIGHP, 0);
}

static void they_are_exact_at_every_size(void) {
    check_sizes(test_gpu(), 60);
    check_sizes(test_small_gpu(), 30);
    check_sizes(fp16_gpu(), 30);
}

static void tiles_change_nothing(void) {
    check_sizes(test_gpu_with(0, 64), 30);
}

static void a_white_frame_overflows_nothing(void) {
    picture p = picture_black(1920, 512, 1);
    memset(p.bytes, 255, (size_t)p.width * p.height);
    check_image(picture_upload(test_gpu(), p), p);
    check_image(picture_upload(fp16_gpu(), p), p);
}

static void lanes_past_the_width_do_not_count(void) {
    picture p = picture_black(5, 3, 1);
    memset(p.bytes, 255, 15);
    txe_image *image = picture_upload(test_gpu(), p);
    CHECK_OK(test_gpu(), txe_invert(image, image));
    check_image(image, picture_black(5, 3, 1));
}

static void bad_arguments_are_named(void) {
    txe_context *ctx = test_gpu();
    txe_image *colour = picture_upload(ctx, picture_black(2, 2, 3));
    txe_stats stats;
    uint64_t count;
    CHECK(txe_statistics(&stats, nullptr) == TXE_ERR_ARGUMENT);
    CHECK_FAILS(ctx, txe_statistics(nullptr, colour), TXE_ERR_ARGUMENT, "NULL");
    CHECK_FAILS(ctx, txe_statistics(&stats, test_image(ctx)), TXE_ERR_ARGUMENT, "empty");
    CHECK_FAILS(ctx, txe_count_nonzero(&count, colour), TXE_ERR_ARGUMENT, "put gray before it");
}

TEST_CASES(CASE(they_are_exact_at_every_size), CASE(tiles_change_nothing),
           CASE(a_white_frame_overflows_nothing), CASE(lanes_past_the_width_do_not_count),
           CASE(bad_arguments_are_named));
