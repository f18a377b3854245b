#include <math.h>

#include "tests/support/picture.h"

#include "math/sampling.h"

/* The harness owns the values. */
static txe_measurements sensed(txe_context *ctx, picture p, double rate, uint32_t seed) {
    txe_measurements taken = {};
    CHECK_OK(ctx, txe_sense(&taken, picture_upload(ctx, p), rate, seed));
    txe_measurements kept = taken;
    size_t bytes = taken.count * sizeof *taken.values;
    kept.values = memcpy(test_alloc(bytes + 1), taken.values, bytes);
    txe_measurements_free(&taken);
    return kept;
}

static picture recovered(txe_context *ctx, txe_measurements taken, const txe_recover_opts *opts) {
    txe_image *image = test_image(ctx);
    CHECK_OK(ctx, txe_recover(image, &taken, opts));
    return picture_download(image);
}

/* The weight of position `from` in the sum at position `at`, along one line. */
static int walsh(int at, int from, int stride) {
    if (at >= TXE_TERMS * stride || from >= TXE_TERMS * stride)
        return at == from;
    if (at % stride != from % stride)
        return 0;
    return __builtin_parity((at / stride) & (from / stride)) ? -1 : 1;
}

static int signed_sum(picture p, const uint64_t *signs, int channel, txe_sampler at) {
    int sum = 0;
    for (int y = 0; y < p.height; y++) {
        int down = walsh(at.y, y, txe_stride_down(p.height));
        for (int x = 0; down && x < p.width; x++) {
            bool negative = signs[y * txe_divide_up(p.width, 64) + x / 64] >> x % 64 & 1;
            sum += down * walsh(at.x, x, txe_stride_across(p.width)) * (negative ? -1 : 1) *
                   (picture_at(p, x, y)[channel] - 128);
        }
    }
    return sum;
}

static void measurements_are_the_signed_sums(void) {
    txe_random random = {1};
    for (int round = 0; round < 30; round = test_next_round(round)) {
        picture p = picture_noise(&random, 1 + txe_random_below(&random, 90),
                                  1 + txe_random_below(&random, 40), round % 2 ? 3 : 1);
        double rate = 0.05 + 0.03 * round;
        txe_measurements taken = sensed(round % 4 ? test_gpu() : test_small_gpu(), p, rate, round);
        CHECK(taken.count == (size_t)(rate * (p.width * p.height * p.channels)));

        txe_random stream = {round};
        int words = txe_divide_up(p.width, 64) * p.height;
        uint64_t *signs = test_alloc(words * sizeof *signs);
        for (int i = 0; i < words; i++)
            signs[i] = txe_random_bits(&stream);
        size_t next = 0;
        for (int c = 0; c < p.channels; c++)
            for (txe_sampler at = txe_sampler_start(&taken, c, &stream); txe_sampler_next(&at);)
                CHECK(taken.values[next++] == signed_sum(p, signs, c, at));
        CHECK(next == taken.count);
    }
}

static void a_rate_of_1_loses_nothing(void) {
    txe_random random = {2};
    for (int round = 0; round < 30; round = test_next_round(round)) {
        picture p = picture_awkward(&random, round, 0);
        CHECK_PICTURE(recovered(test_gpu(), sensed(test_gpu(), p, 1, round), nullptr), p, 0);
    }
}

static picture shapes(int width, int height, int channels) {
    picture p = picture_black(width, height, channels);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            for (int c = 0; c < channels; c++)
                picture_at(p, x, y)[c] = hypot(x - 40, y - 30) < 20 ? 220 - 50 * c
                                         : x > 70                   ? 120
                                                                    : 30 + y / 2;
    return p;
}

static void shapes_come_back_from_a_quarter(void) {
    for (int round = 0; round < 8; round = test_next_round(round)) {
        txe_context *ctx = round & 4 ? test_small_gpu() : test_gpu();
        picture p = shapes(96 + round, 64 + round, round & 1 ? 3 : 1);
        txe_recover_opts opts = {.refinements = round & 2};
        double psnr = picture_psnr(recovered(ctx, sensed(ctx, p, 0.25, round), &opts), p);
        CHECK_THAT(psnr > 36, "round %d gives %.1f dB", round, psnr);
    }
}

static void photos_come_back_at_31_db(void) {
    test_is_long();
    static const char *const names[] = {"photos/house.png", "photos/monarch.png",
                                        "photos/boat.png"};
    txe_context *ctx = test_gpu();
    double sum = 0;
    for (int i = 0; i < TXE_COUNT(names); i++) {
        txe_image *image = test_image(ctx);
        CHECK_OK(ctx, txe_image_load(image, test_data(names[i])));
        picture p = picture_download(image);
        sum += picture_psnr(recovered(ctx, sensed(ctx, p, 0.25, 0), nullptr), p);
    }
    CHECK_THAT(sum / 3 >= 31, "%.2f dB", sum / 3);
}

static void wrong_arguments_are_named(void) {
    txe_context *ctx = test_gpu();
    txe_image *image = picture_upload(ctx, picture_black(16, 16, 1));
    txe_measurements taken = {};
    CHECK_FAILS(ctx, txe_sense(&taken, image, NAN, 0), TXE_ERR_ARGUMENT, "rate");
    CHECK_FAILS(ctx, txe_sense(&taken, image, 1.5, 0), TXE_ERR_ARGUMENT, "rate 1.5");
    taken = sensed(ctx, picture_black(16, 16, 1), 0.5, 0);
    CHECK_FAILS(ctx, txe_recover(image, &taken, &(txe_recover_opts){.iterations = -1}),
                TXE_ERR_ARGUMENT, "iterations -1");
    taken.width = 2;
    CHECK_FAILS(ctx, txe_recover(image, &taken, nullptr), TXE_ERR_ARGUMENT, "not 128");
    taken = (txe_measurements){4100, 1, 1, .count = 8, .values = taken.values};
    CHECK_FAILS(test_small_gpu(), txe_recover(test_image(test_small_gpu()), &taken, nullptr),
                TXE_ERR_LIMIT, "4096x2048");
}

TEST_CASES(CASE(measurements_are_the_signed_sums), CASE(a_rate_of_1_loses_nothing),
           CASE(shapes_come_back_from_a_quarter), CASE(photos_come_back_at_31_db),
           CASE(wrong_arguments_are_named));
