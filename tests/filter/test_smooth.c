#include <texeleye/mask.h>
#include <texeleye/smooth.h>

#include "tests/support/picture.h"

/* Most rounds run on the machine's GPU, and some on a smaller one. */
static txe_context *gpu_for(int round) {
    if (round % 7 == 5)
        return test_gpu_with(TXE_FEATURE_UNIFORM_LOOPS, 0);
    return round % 7 == 6 || round % 7 == 1 ? test_small_gpu() : test_gpu();
}

static double mean(picture src, int x, int y, int channel, const void *any_opts) {
    const txe_box_opts *opts = any_opts;
    int size = opts->size, sum = 0;
    for (int i = 0; i < size * size; i++)
        sum += picture_get(src, x + i % size - size / 2, y + i / size - size / 2, channel,
                           opts->border);
    return (double)sum / (size * size);
}

static void check_box(txe_context *ctx, picture src, txe_box_opts opts) {
    test_trying("size %d, border %d", opts.size, opts.border);
    txe_image *image = picture_upload(ctx, src);
    CHECK_OK(ctx, txe_box(image, image, &opts));
    /* OpenCV's rounding of a power of two leans up by one part in the area. */
    double lean = opts.size % 2 ? 0 : 1.0 / (opts.size * opts.size);
    CHECK_REFERENCE(picture_download(image), src, mean, &opts, 0.5 + lean);
}

static void box_is_the_rounded_mean(void) {
    static const txe_box_opts kinds[] = {{3, 0}, {5, 0}, {3, 3}, {2, 1}, {7, 2}, {18, 3}, {1, 0}};
    txe_random random = {1};
    for (int round = 0; round < 42; round = test_next_round(round))
        check_box(gpu_for(round), picture_awkward(&random, round, 0), kinds[round % 7]);
}

/* These sizes are unrolled, which makes them the hardest for vc4's compiler. */
static void middling_boxes_are_exact(void) {
    txe_random random = {8};
    check_box(test_gpu(), picture_noise(&random, 45, 30, 1),
              (txe_box_opts){25, TXE_BORDER_REPLICATE});
    check_box(test_gpu(), picture_noise(&random, 45, 30, 1),
              (txe_box_opts){16, TXE_BORDER_CONSTANT});
}

/* Large enough for anchors that see no border, and ending at any row between two. */
static void boxes_slide_to_every_row(void) {
    txe_random random = {9};
    for (int round = 0; round < 16; round = test_next_round(round)) {
        txe_box_opts opts = {19 + 5 * (round / 2) - round % 2 * 11, round % 4};
        for (int height = opts.size + 20; height < opts.size + 27; height++)
            check_box(gpu_for(round),
                      picture_noise(&random, opts.size + 9, height, round % 5 == 1 ? 3 : 1), opts);
    }
}

static void the_largest_box_is_exact(void) {
    txe_random random = {2};
    picture bright = picture_noise(&random, 9, 7, 1);
    for (int i = 0; i < 9 * 7; i++)
        bright.bytes[i] |= 0xf8;
    check_box(test_gpu(), bright, (txe_box_opts){255, TXE_BORDER_REFLECT101});
}

static double median(picture src, int x, int y, int channel, const void *opts) {
    int size = ((const txe_median_opts *)opts)->size, counts[256] = {}, level = 0;
    for (int i = 0; i < size * size; i++)
        counts[picture_get(src, x + i % size - size / 2, y + i / size - size / 2, channel,
                           TXE_BORDER_REPLICATE)]++;
    for (int seen = counts[0]; seen <= size * size / 2;)
        seen += counts[++level];
    return level;
}

static void median_is_the_middle_level(void) {
    txe_random random = {3};
    for (int round = 0; round < 80; round = test_next_round(round)) {
        txe_median_opts opts = {round < 40 ? 3 : 5};
        txe_context *ctx = gpu_for(round);
        picture src = picture_awkward(&random, round % 40, 0);
        txe_image *image = picture_upload(ctx, src);
        CHECK_OK(ctx, txe_median(image, image, &opts));
        CHECK_REFERENCE(picture_download(image), src, median, &opts, 0);
    }
}

static double bilateral(picture src, int x, int y, int channel, const void *any_opts) {
    const txe_bilateral_opts *opts = any_opts;
    int radius = opts->size / 2;
    double sum = 0, total = 0;
    for (int i = 0; i < opts->size * opts->size; i++) {
        int dx = i % opts->size - radius, dy = i / opts->size - radius, apart = 0;
        if (dx * dx + dy * dy > radius * radius)
            continue;
        for (int c = 0; c < src.channels; c++)
            apart +=
                abs(picture_get(src, x + dx, y + dy, c, opts->border) - picture_at(src, x, y)[c]);
        double weight = exp(-0.5 * apart * apart / pow(opts->sigma_color, 2) -
                            0.5 * (dx * dx + dy * dy) / pow(opts->sigma_space, 2));
        sum += weight * picture_get(src, x + dx, y + dy, channel, opts->border);
        total += weight;
    }
    return sum / total;
}

static void bilateral_is_the_weighted_mean(void) {
    static const txe_bilateral_opts kinds[] = {{5, 80, 3, 0}, {3, 0.1F, 1, 2}, {11, 200, 2, 3}};
    txe_random random = {4};
    for (int round = 0; round < 27; round = test_next_round(round)) {
        const txe_bilateral_opts *opts = &kinds[round % 3];
        picture src = picture_awkward(&random, round, 0);
        txe_image *image = picture_upload(test_gpu(), src);
        CHECK_OK(test_gpu(), txe_bilateral(image, image, opts));
        CHECK_REFERENCE(picture_download(image), src, bilateral, opts, 0.51);
    }
}

static double correlation(picture src, int x, int y, int channel, const void *any_opts) {
    const txe_convolve_opts *opts = any_opts;
    int width = opts->width, height = opts->kernel.count / width;
    double sum = 0;
    for (int i = 0; i < opts->kernel.count; i++)
        sum += (double)opts->kernel.values[i] * picture_get(src, x + i % width - width / 2,
                                                            y + i / width - height / 2, channel,
                                                            opts->border);
    return fmin(fmax(sum * opts->scale + opts->offset, 0), 255);
}

static void check_convolve(txe_random *random, picture src, int width, int height,
                           txe_border border) {
    float *kernel = test_alloc(sizeof(float) * width * height);
    for (int i = 0; i < width * height; i++)
        kernel[i] = (float)txe_random_normal(random);
    txe_convolve_opts opts = {{kernel, width * height}, width, 0.5F / (float)width, 128, border};
    test_trying("%dx%d, border %d", width, height, border);
    txe_image *image = picture_upload(test_gpu(), src);
    CHECK_OK(test_gpu(), txe_convolve(image, image, &opts));
    CHECK_REFERENCE(picture_download(image), src, correlation, &opts, 0.51);
}

static void convolve_is_the_weighted_sum(void) {
    static const int kinds[][3] = {{3, 3, 0}, {1, 5, 1}, {10, 1, 2}, {4, 2, 3}, {5, 5, 0}};
    txe_random random = {5};
    for (int round = 0; round < 35; round = test_next_round(round)) {
        const int *kind = kinds[round % 5];
        check_convolve(&random, picture_awkward(&random, round, 0), kind[0], kind[1], kind[2]);
    }
    for (int channels = 1; channels <= 3; channels += 2) {
        check_convolve(&random, picture_noise(&random, 41, 33, channels), 31, 31, 0);
        check_convolve(&random, picture_noise(&random, 41, 33, channels), 9, 9, 0);
        check_convolve(&random, picture_noise(&random, 5, 3, channels), 1, 1, 0);
    }
}

static void huge_sums_saturate(void) {
    static const float weight = 1e6F;
    txe_random random = {5};
    picture src = picture_noise(&random, 41, 33, 1);
    txe_convolve_opts opts = {{&weight, 1}, 1, 1e6F, 0, TXE_BORDER_REFLECT101};
    txe_image *image = picture_upload(test_gpu(), src);
    CHECK_OK(test_gpu(), txe_convolve(image, image, &opts));
    CHECK_REFERENCE(picture_download(image), src, correlation, &opts, 0);
}

static void a_kernel_must_be_a_rectangle(void) {
    static const float ones[33] = {1};
    txe_context *ctx = test_gpu();
    txe_image *image = picture_upload(ctx, picture_black(4, 4, 1));
    txe_convolve_opts opts = txe_convolve_defaults();
    CHECK_FAILS(ctx, txe_convolve(image, image, &opts), TXE_ERR_ARGUMENT, "kernel is required");
    opts.kernel = (txe_list){ones, 33};
    CHECK_FAILS(ctx, txe_convolve(image, image, &opts), TXE_ERR_ARGUMENT, "no square");
    opts.width = 2;
    CHECK_FAILS(ctx, txe_convolve(image, image, &opts), TXE_ERR_ARGUMENT, "rows of 2");
    opts.width = 1;
    CHECK_FAILS(ctx, txe_convolve(image, image, &opts), TXE_ERR_LIMIT, "1x33");
}

static double above_mean(picture src, int x, int y, int channel, const void *any_opts) {
    const txe_adaptive_opts *opts = any_opts;
    double local = mean(src, x, y, channel, &(txe_box_opts){opts->size, TXE_BORDER_REPLICATE});
    return picture_at(src, x, y)[channel] > round(local) - ceilf(opts->offset) ? 255 : 0;
}

static void adaptive_compares_with_the_mean(void) {
    txe_random random = {6};
    for (int round = 0; round < 28; round = test_next_round(round)) {
        txe_adaptive_opts opts = {round % 3 ? 7 : 3, (float)(round - 14) / 2, TXE_ADAPTIVE_MEAN};
        picture src = picture_awkward(&random, round, 0);
        txe_image *image = picture_upload(test_gpu(), src);
        CHECK_OK(test_gpu(), txe_adaptive(image, image, &opts));
        CHECK_REFERENCE(picture_download(image), src, above_mean, &opts, 0);
    }
}

static void adaptive_can_weigh_by_a_gaussian(void) {
    txe_random random = {7};
    picture src = picture_noise(&random, 41, 20, 1);
    picture wanted = picture_run(test_gpu(), src, "gaussian:size=7:border=replicate");
    for (int i = 0; i < 41 * 20; i++)
        wanted.bytes[i] = src.bytes[i] > wanted.bytes[i] - 5 ? 255 : 0;
    CHECK_PICTURE(picture_run(test_gpu(), src, "adaptive:size=7:method=gaussian"), wanted, 0);
}

TEST_CASES(CASE(box_is_the_rounded_mean), CASE(middling_boxes_are_exact),
           CASE(boxes_slide_to_every_row), CASE(the_largest_box_is_exact),
           CASE(median_is_the_middle_level), CASE(bilateral_is_the_weighted_mean),
           CASE(convolve_is_the_weighted_sum), CASE(huge_sums_saturate),
           CASE(a_kernel_must_be_a_rectangle), CASE(adaptive_compares_with_the_mean),
           CASE(adaptive_can_weigh_by_a_gaussian));
