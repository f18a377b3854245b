#include <texeleye/distance.h>

#include "tests/support/picture.h"

static void check(txe_context *ctx, txe_random *random, picture src, txe_distance_opts opts) {
    int count = src.width * src.height, zeros = txe_random_below(random, 12);
    int reach = (int)ceilf(255 / opts.scale), *places = test_alloc((zeros + 1) * sizeof *places);
    for (int i = 0; i < count; i++)
        src.bytes[i] |= 1;
    for (int i = 0; i < zeros; i++)
        src.bytes[places[i] = txe_random_below(random, count)] = 0;

    txe_image *image = picture_upload(ctx, src);
    CHECK_OK(ctx, txe_distance(image, image, &opts));
    uint16_t *got = test_alloc(count * sizeof *got);
    txe_view view = txe_view_of(got, opts.squared ? TXE_LAYOUT_GREY16 : TXE_LAYOUT_GREY, src.width,
                                src.height, 0);
    CHECK_OK(ctx, txe_download(&view, image));
    int wrong = 0;
    for (int i = 0; i < count; i++) {
        int least = reach * reach;
        for (int j = 0; j < zeros; j++) {
            int dx = i % src.width - places[j] % src.width,
                dy = i / src.width - places[j] / src.width;
            least = txe_min(least, dx * dx + dy * dy);
        }
        wrong += opts.squared
                     ? got[i] != least
                     : fabs(((uint8_t *)got)[i] - fmin(255, sqrt(least) * opts.scale)) > 0.501;
    }
    CHECK_THAT(wrong == 0, "%d wrong in %dx%d, scale %g, squared %d", wrong, src.width, src.height,
               opts.scale, opts.squared);
}

static void it_is_exact_at_any_size(void) {
    const float scales[] = {1, 2.5F, 16, 255};
    txe_random random = {1};
    for (int round = 0; round < 90; round = test_next_round(round)) {
        txe_distance_opts opts = {scales[txe_random_below(&random, 4)],
                                  txe_random_below(&random, 2)};
        check(round % 9 ? test_gpu() : test_small_gpu(), &random,
              picture_awkward(&random, round % 30, 1), opts);
    }
}

static void it_is_exact_far_away_and_across_tiles(void) {
    txe_random random = {2};
    for (int squared = 0; squared < 2; squared++) {
        check(test_gpu(), &random, picture_black(641, 700, 1), (txe_distance_opts){1, squared});
        check(test_gpu_with(0, 256), &random, picture_black(1100, 300, 1),
              (txe_distance_opts){6, squared});
    }
}

TEST_CASES(CASE(it_is_exact_at_any_size), CASE(it_is_exact_far_away_and_across_tiles));
