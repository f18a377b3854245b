#include "tests/support/picture.h"

static double gradient_length(picture src, int x, int y, int channel, const void *any_opts) {
    const txe_sobel_opts *opts = any_opts;
    double dx = 0, dy = 0;
    for (int j = -1; j <= 1; j++) {
        for (int i = -1; i <= 1; i++) {
            int level = picture_get(src, x + i, y + j, channel, opts->border);
            dx += i * (2 - abs(j)) * level;
            dy += j * (2 - abs(i)) * level;
        }
    }
    return fmin(255, hypot(dx, dy) * opts->scale);
}

static void check_sizes(txe_context *ctx, int rounds, double tolerance) {
    txe_random random = {1};
    for (int round = 0; round < rounds; round = test_next_round(round)) {
        txe_sobel_opts opts = {round % 3 ? 0.25F : 1, txe_random_below(&random, 4)};
        test_trying("scale %g, border %d", opts.scale, opts.border);
        picture src = picture_awkward(&random, round % 30, 0);
        txe_image *edges = test_image(ctx);
        CHECK_OK(ctx, txe_sobel(edges, picture_upload(ctx, src), &opts));
        CHECK_REFERENCE(picture_download(edges), src, gradient_length, &opts, tolerance);
    }
}

static void it_is_the_rounded_length(void) {
    check_sizes(test_gpu(), 90, 0.501);
    check_sizes(test_small_gpu(), 8, 0.501);
}

TEST_CASES(CASE(it_is_the_rounded_length));
