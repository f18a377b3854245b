#include "tests/support/picture.h"

typedef struct {
    int radius;
    double weights[255];
} kernel;

typedef struct {
    kernel across, down;
    txe_border border;
} blur;

static kernel opencv_kernel(int size, double sigma) {
    static const double fixed[][9] = {{1},
                                      {1, 2, 1},
                                      {1, 4, 6, 4, 1},
                                      {2, 7, 14, 18, 14, 7, 2},
                                      {4, 13, 30, 51, 60, 51, 30, 13, 4}};
    if (size == 0)
        size = sigma > 0 ? (int)lrint(sigma * 6 + 1) | 1 : 5;
    kernel k = {.radius = size / 2};
    double spread = sigma > 0 ? sigma : 0.3 * ((size - 1) * 0.5 - 1) + 0.8, total = 0;
    for (int i = 0; i < size; i++) {
        k.weights[i] = sigma == 0 && size <= 9 ? fixed[k.radius][i]
                                               : exp(-pow(i - k.radius, 2) / (2 * spread * spread));
        total += k.weights[i];
    }
    for (int i = 0; i < size; i++)
        k.weights[i] /= total;
    return k;
}

static double exact_blur(picture src, int x, int y, int channel, const void *opts) {
    const blur *b = opts;
    double sum = 0;
    for (int j = 0; j <= 2 * b->down.radius; j++)
        for (int i = 0; i <= 2 * b->across.radius; i++)
            sum += b->down.weights[j] * b->across.weights[i] *
                   picture_get(src, x + i - b->across.radius, y + j - b->down.radius, channel,
                               b->border);
    return sum;
}

static double rounded_blur(picture src, int x, int y, int channel, const void *opts) {
    return floor(exact_blur(src, x, y, channel, opts) + 0.5);
}

static void check(txe_context *ctx, picture src, txe_gaussian_opts opts,
                  picture_reference *reference, double tolerance) {
    test_trying("size %d, sigma %g and %g, border %d", opts.size, opts.sigma, opts.sigma_y,
                opts.border);
    blur b = {opencv_kernel(opts.size, opts.sigma),
              opencv_kernel(opts.size, opts.sigma_y > 0 ? opts.sigma_y : opts.sigma), opts.border};
    txe_image *image = picture_upload(ctx, src);
    CHECK_OK(ctx, txe_gaussian(image, image, &opts));
    CHECK_REFERENCE(picture_download(image), src, reference, &b, tolerance);
}

static void size_3_equals_opencv(void) {
    txe_random random = {1};
    for (int round = 0; round < 30; round = test_next_round(round))
        for (txe_border border = 0; border <= TXE_BORDER_CONSTANT; border++)
            check(test_gpu(), picture_awkward(&random, round, 0),
                  (txe_gaussian_opts){.size = 3, .border = border}, rounded_blur, 0);
}

static void any_size_and_border_is_within_one_level(void) {
    static const int sizes[] = {1, 3, 5, 7, 9, 11, 17};
    txe_random random = {2};
    for (int round = 0; round < 72; round = test_next_round(round)) {
        txe_gaussian_opts opts = {.size = sizes[txe_random_below(&random, TXE_COUNT(sizes))],
                                  .border = txe_random_below(&random, 4)};
        if (txe_random_below(&random, 2))
            opts.sigma = (float)(0.2 + 4 * txe_random_uniform(&random));
        if (txe_random_below(&random, 3) == 0)
            opts.sigma_y = (float)(0.2 + 4 * txe_random_uniform(&random));
        check(round < 60 ? test_gpu() : test_small_gpu(), picture_awkward(&random, round % 36, 0),
              opts, exact_blur, 1);
    }
}

static void kernels_larger_than_the_image_fold_many_times(void) {
    txe_random random = {3};
    for (txe_border border = 0; border <= TXE_BORDER_CONSTANT; border++)
        for (int width = 2; width < 8; width++)
            check(test_gpu(), picture_noise(&random, width, 3, 1),
                  (txe_gaussian_opts){.size = 63, .border = border}, exact_blur, 1);
    check(test_gpu(), picture_noise(&random, 75, 70, 1), (txe_gaussian_opts){.size = 63},
          exact_blur, 1);
    check(test_gpu(), picture_noise(&random, 5, 4, 3), (txe_gaussian_opts){.size = 255}, exact_blur,
          1);
}

static void the_size_follows_the_sigmas(void) {
    txe_random random = {4};
    picture src = picture_noise(&random, 37, 29, 1);
    check(test_gpu(), src, txe_gaussian_defaults(), exact_blur, 1);
    check(test_gpu(), src, (txe_gaussian_opts){.sigma = 2.5F, .sigma_y = 0.7F}, exact_blur, 1);
    check(test_gpu(), src, (txe_gaussian_opts){.sigma = 0.01F, .sigma_y = 1}, exact_blur, 1);
}

static void bad_options_are_refused(void) {
    txe_context *ctx = test_gpu();
    txe_image *image = picture_upload(ctx, picture_black(4, 4, 1));
    CHECK_FAILS(ctx, txe_gaussian(image, image, &(txe_gaussian_opts){.size = 4}), TXE_ERR_ARGUMENT,
                "odd");
    CHECK_FAILS(ctx, txe_gaussian(image, image, &(txe_gaussian_opts){.sigma = NAN}),
                TXE_ERR_ARGUMENT, "sigma");
    CHECK_FAILS(ctx, txe_gaussian(image, image, &(txe_gaussian_opts){.sigma = 100}),
                TXE_ERR_ARGUMENT, "601");
    CHECK_FAILS(ctx, txe_gaussian(image, image, &(txe_gaussian_opts){.border = 9}),
                TXE_ERR_ARGUMENT, "reflect101");
}

TEST_CASES(CASE(size_3_equals_opencv), CASE(any_size_and_border_is_within_one_level),
           CASE(kernels_larger_than_the_image_fold_many_times), CASE(the_size_follows_the_sigmas),
           CASE(bad_options_are_refused));
