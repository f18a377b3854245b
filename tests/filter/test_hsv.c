#include <texeleye/mask.h>

#include "tests/support/picture.h"

/* OpenCV divides by multiplying with a 12-bit reciprocal. */
static int divide(int value, int scale, int divisor) {
    return divisor
               ? (int)floor((double)value * (double)lrint(scale * 4096.0 / divisor) / 4096 + 0.5)
               : 0;
}

static double in_range(picture src, int x, int y, [[maybe_unused]] int channel,
                       const void *any_opts) {
    const txe_hsv_opts *opts = any_opts;
    const uint8_t *pixel = picture_at(src, x, y);
    int r = pixel[0], g = pixel[src.channels / 2], b = pixel[src.channels - 1];
    int value = txe_max(r, txe_max(g, b)), spread = value - txe_min(r, txe_min(g, b));
    int sixths = value == r ? g - b : value == g ? b - r + 2 * spread : r - g + 4 * spread;
    int hue = (divide(sixths, 30, spread) + 180) % 180, saturation = divide(spread, 255, value);
    bool after = hue >= opts->min_hue, before = hue <= opts->max_hue;
    bool hue_fits = opts->min_hue > opts->max_hue ? after || before : after && before;
    return 255 * (hue_fits && saturation >= opts->min_saturation &&
                  saturation <= opts->max_saturation && value >= opts->min_value &&
                  value <= opts->max_value);
}

static void check(txe_context *ctx, picture src, txe_hsv_opts opts) {
    txe_image *mask = picture_upload(ctx, src);
    CHECK_OK(ctx, txe_hsv(mask, mask, &opts));
    CHECK(txe_image_format(mask) == TXE_FORMAT_GREY);
    CHECK_REFERENCE(picture_download(mask), src, in_range, &opts, 0);
}

static void it_equals_the_reference(void) {
    txe_random random = {1};
    for (int round = 0; round < 100; round = test_next_round(round)) {
        txe_hsv_opts opts = {txe_random_below(&random, 180),
                             txe_random_below(&random, 180),
                             round % 4 ? txe_random_below(&random, 128) : 0,
                             128 + txe_random_below(&random, 128),
                             txe_random_below(&random, 128),
                             128 + txe_random_below(&random, 128)};
        check(round % 3 ? test_gpu() : test_small_gpu(), picture_awkward(&random, round, 0), opts);
    }
}

static void every_saturation_rounds_as_in_opencv(void) {
    picture pairs = picture_black(256, 256, 3);
    for (int i = 0; i < 256 * 256; i++)
        memcpy(pairs.bytes + 3 * i, (uint8_t[]){i % 256, i / 256, i / 256}, 3);
    for (int least = 1; least < 256; least += 9)
        check(test_gpu(), pairs, (txe_hsv_opts){0, 179, least, txe_min(least + 3, 255), 0, 255});
}

static void the_hue_wraps_through_red(void) {
    picture colours = {3, 1, 3, (uint8_t[]){255, 20, 0, 0, 255, 0, 255, 0, 20}};
    picture wanted = {3, 1, 1, (uint8_t[]){255, 0, 255}};
    CHECK_PICTURE(picture_run(test_gpu(), colours, "hsv:min_hue=170:max_hue=10"), wanted, 0);

    txe_image *image = picture_upload(test_gpu(), colours);
    CHECK_FAILS(test_gpu(), txe_hsv(image, image, &(txe_hsv_opts){0, 179, 0, 255, 9, 8}),
                TXE_ERR_ARGUMENT, "min_value is above max_value");
}

TEST_CASES(CASE(it_equals_the_reference), CASE(every_saturation_rounds_as_in_opencv),
           CASE(the_hue_wraps_through_red));
