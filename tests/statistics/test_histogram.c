#include <texeleye/histogram.h>

#include "filter/histogram_methods.h"
#include "tests/support/picture.h"

static txe_level_counts reference(picture p, const picture *mask) {
    txe_level_counts levels = {.channel_count = p.channels};
    for (int i = 0; i < p.width * p.height; i++)
        for (int c = 0; c < p.channels && (!mask || mask->bytes[i]); c++)
            levels.counts[c][p.bytes[i * p.channels + c]]++;
    return levels;
}

static void check_counts(txe_context *ctx, picture p, const picture *mask,
                         txe_histogram_method method) {
    test_trying("%dx%dx%d, method %d, %s mask", p.width, p.height, p.channels, method,
                mask ? "a" : "no");
    txe_histogram_opts opts = {mask ? picture_upload(ctx, *mask) : nullptr, method};
    txe_level_counts got, wanted = reference(p, mask);
    CHECK_OK(ctx, txe_histogram(&got, picture_upload(ctx, p), &opts));
    CHECK(memcmp(&got, &wanted, sizeof got) == 0);
}

/* Noise in a range of its own, so that gathering both counts and skips. */
static picture narrow_noise(txe_random *random, int round) {
    picture p = picture_awkward(random, round % 30, 0);
    int least = round % 3 ? txe_random_below(random, 256) : 0;
    int spread = round % 3 ? 1 + txe_random_below(random, 256 - least) : 256;
    for (int i = 0; i < p.width * p.height * p.channels; i++)
        p.bytes[i] = least + p.bytes[i] % spread;
    return p;
}

static void check_sizes(txe_context *ctx, txe_histogram_method method) {
    txe_random random = {1};
    for (int round = 0; round < 36; round = test_next_round(round)) {
        picture p = narrow_noise(&random, round),
                mask = picture_noise(&random, p.width, p.height, 1);
        for (int i = 0; i < p.width * p.height; i++)
            mask.bytes[i] %= 3;
        check_counts(ctx, p, nullptr, method);
        check_counts(ctx, p, &mask, method);
    }
}

static void gathering_is_exact(void) {
    check_sizes(test_gpu(), TXE_HISTOGRAM_GATHER);
    check_sizes(test_gpu_with(TXE_FEATURE_UNIFORM_LOOPS | TXE_FEATURE_EXACT_TEXELS, 0),
                TXE_HISTOGRAM_GATHER);
}

static void counting_after_a_readback_is_exact(void) {
    check_sizes(test_gpu(), TXE_HISTOGRAM_READBACK);
    check_sizes(test_gpu_with(TXE_FEATURE_HIGHP, 0), TXE_HISTOGRAM_AUTO);
}

static void any_split_between_the_methods_is_exact(void) {
    txe_random random = {4};
    for (int round = 0; round < 24; round = test_next_round(round)) {
        txe_context *ctx = round % 3 == 1 ? test_gpu_with(0, 64)
                           : round % 3    ? test_gpu()
                                          : test_gpu_as_hardware();
        picture p = picture_noise(&random, 60 + round, 70 + 3 * round, round % 2 ? 3 : 1);
        txe_count_job job = {picture_upload(ctx, p), .gathered = (round + 12) % 24 / 23.0};
        test_trying("round %d", round);
        txe_level_counts got, wanted = reference(p, nullptr);
        CHECK_OK(ctx, txe_count_levels(&got, &job));
        CHECK(memcmp(&got, &wanted, sizeof got) == 0);
    }
}

static void racing_the_methods_changes_no_count(void) {
    txe_random random = {5};
    for (int frame = 0; frame < 2; frame++)
        check_counts(test_gpu_as_hardware(), picture_noise(&random, 250, 140, 1), nullptr,
                     TXE_HISTOGRAM_AUTO);
}

static void tiles_change_nothing(void) {
    check_sizes(test_gpu_with(0, 64), TXE_HISTOGRAM_GATHER);
    check_sizes(test_gpu_with(0, 64), TXE_HISTOGRAM_READBACK);
}

static void a_flat_frame_fills_one_bin(void) {
    static const int sizes[][2] = {{640, 480}, {1920, 1080}};
    for (int i = 0; i < TXE_COUNT(sizes); i++) {
        picture p = picture_black(sizes[i][0], sizes[i][1], 1);
        memset(p.bytes, i ? 255 : 77, (size_t)p.width * p.height);
        for (int method = TXE_HISTOGRAM_AUTO; method <= TXE_HISTOGRAM_READBACK; method++)
            check_counts(test_gpu(), p, nullptr, method);
    }
}

static void a_wrong_mask_is_named(void) {
    txe_context *ctx = test_gpu();
    txe_image *image = picture_upload(ctx, picture_black(8, 4, 3));
    txe_level_counts levels;
    txe_histogram_opts opts = {.mask = picture_upload(ctx, picture_black(4, 8, 1))};
    CHECK_FAILS(ctx, txe_histogram(&levels, image, &opts), TXE_ERR_ARGUMENT, "the mask 4x8");
    opts.mask = image;
    CHECK_FAILS(ctx, txe_histogram(&levels, image, &opts), TXE_ERR_ARGUMENT, "mask takes a grey");
}

static double equalized(picture src, int x, int y, int channel, const void *any_levels) {
    const uint32_t *counts = ((const txe_level_counts *)any_levels)->counts[channel];
    int level = picture_at(src, x, y)[channel];
    double darkest = 0, up_to = 0, pixels = src.width * src.height;
    for (int i = 0; i <= level; i++) {
        darkest = darkest ? darkest : counts[i];
        up_to += counts[i];
    }
    return darkest == pixels ? level : 255 * (up_to - darkest) / (pixels - darkest);
}

static double scatter(const uint32_t *counts, int first, int end) {
    double pixels = 0, sum = 0, squares = 0;
    for (int level = first; level < end; level++) {
        pixels += counts[level];
        sum += (double)counts[level] * level;
        squares += (double)counts[level] * level * level;
    }
    return pixels ? squares - sum * sum / pixels : 0;
}

static double above_otsu(picture src, int x, int y, int channel, const void *values) {
    return picture_at(src, x, y)[channel] > ((const int *)values)[channel] ? 255 : 0;
}

static void check_maps(txe_context *ctx) {
    txe_random random = {2};
    for (int round = 0; round < 30; round = test_next_round(round)) {
        picture p = narrow_noise(&random, round);
        txe_level_counts levels = reference(p, nullptr);
        CHECK_REFERENCE(picture_run(ctx, p, "equalize"), p, equalized, &levels, 0.5001);
        int values[3];
        for (int c = 0; c < p.channels; c++)
            values[c] = txe_otsu_value(levels.counts[c]);
        CHECK_REFERENCE(picture_run(ctx, p, "threshold:value=otsu"), p, above_otsu, values, 0);
    }
}

static void equalize_and_otsu_follow_the_histogram(void) {
    check_maps(test_gpu());
    check_maps(test_gpu_with(0, 64));
    check_maps(test_gpu_with(TXE_FEATURE_HIGHP, 0));
}

static void otsu_leaves_the_least_scatter(void) {
    txe_random random = {3};
    for (int round = 0; round < 40; round = test_next_round(round)) {
        txe_level_counts levels = reference(narrow_noise(&random, round), nullptr);
        const uint32_t *counts = levels.counts[0];
        int split = txe_otsu_value(counts) + 1;
        double least = scatter(counts, 0, split) + scatter(counts, split, 256);
        for (int other = 1; other < 256; other++)
            CHECK(least <= scatter(counts, 0, other) + scatter(counts, other, 256) + 1e-4);
    }
    CHECK(txe_otsu_value((uint32_t[256]){[90] = 7}) == 0);
    CHECK(txe_otsu_value((uint32_t[256]){}) == 0);
}

TEST_CASES(CASE(gathering_is_exact), CASE(counting_after_a_readback_is_exact),
           CASE(any_split_between_the_methods_is_exact), CASE(racing_the_methods_changes_no_count),
           CASE(tiles_change_nothing), CASE(a_flat_frame_fills_one_bin),
           CASE(a_wrong_mask_is_named), CASE(equalize_and_otsu_follow_the_histogram),
           CASE(otsu_leaves_the_least_scatter));
