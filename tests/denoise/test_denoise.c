#include <texeleye/denoise.h>

#include "tests/support/picture.h"

enum {
    AUTO = TXE_DENOISE_AUTO
};

static int level_at(picture p, int x, int y, int channel) {
    return picture_get(p, x, y, channel, TXE_BORDER_REFLECT101);
}

static double pair_weight(picture p, int x, int y, int dx, int dy, const txe_denoise_opts *opts) {
    int radius = opts->patch / 2;
    double sum = 0;
    for (int j = y - radius; j <= y + radius; j++)
        for (int i = x - radius; i <= x + radius; i++)
            for (int c = 0; c < p.channels; c++)
                sum += pow(level_at(p, i, j, c) - level_at(p, i + dx, j + dy, c), 2);
    double allowance = opts->sigma == AUTO ? 0 : 2 * opts->sigma * opts->sigma;
    double distance = fmax(sum / (opts->patch * opts->patch * p.channels) - allowance, 0);
    double weight = exp(-distance / (opts->h * opts->h));
    return weight < 0.001 ? 0 : weight;
}

static double nonlocal_mean(picture p, int x, int y, int channel, const void *any_opts) {
    const txe_denoise_opts *opts = any_opts;
    int search = opts->search / 2, spread = opts->sigma == AUTO ? 0 : 1;
    double sum = 0, total = 0;
    for (int dy = -search; dy <= search; dy++) {
        for (int dx = -search; dx <= search; dx++) {
            double weight = 0;
            for (int j = -spread; j <= spread; j++)
                for (int i = -spread; i <= spread; i++)
                    weight += pair_weight(p, x + i, y + j, dx, dy, opts);
            if (spread)
                weight *= dx || dy ? 1 / hypot(dx, dy) : 0.5;
            sum += weight * level_at(p, x + dx, y + dy, channel);
            total += weight;
        }
    }
    return sum / total;
}

/* Shaded blocks with sharp edges. */
static picture scene(int width, int height, int channels, double sigma) {
    txe_random random = {1};
    picture p = picture_black(width, height, channels);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            for (int c = 0; c < channels; c++) {
                int level = 70 + (x / 19 + y / 23 + c) % 3 * 45 + (x + y) / 4 % 24;
                level += (int)lrint(sigma * txe_random_normal(&random));
                picture_at(p, x, y)[c] = txe_clamp(level, 0, 255);
            }
        }
    }
    return p;
}

static picture denoised(txe_context *ctx, picture p, const txe_denoise_opts *opts) {
    txe_image *image = picture_upload(ctx, p);
    CHECK_OK(ctx, txe_denoise(image, image, opts));
    return picture_download(image);
}

static void check(txe_context *ctx, picture p, txe_denoise_opts opts) {
    test_trying("%dx%dx%d, h=%g:patch=%d:search=%d:sigma=%g", p.width, p.height, p.channels, opts.h,
                opts.patch, opts.search, opts.sigma);
    CHECK_REFERENCE(denoised(ctx, p, &opts), p, nonlocal_mean, &opts, 1);
}

static void it_is_the_weighted_mean_at_every_size(void) {
    static const int widths[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 639, 640, 641};
    for (int i = 0; i < 2 * TXE_COUNT(widths); i = test_next_round(i))
        check(test_gpu(), scene(widths[i / 2], 1 + i % 5, i % 2 ? 3 : 1, 10),
              (txe_denoise_opts){14, 3, 5, AUTO});
}

static void it_is_the_weighted_mean_with_any_options(void) {
    static const txe_denoise_opts settings[] = {
        {14, 7, 21, AUTO}, {20, 5, 7, AUTO}, {12, 9, 9, AUTO}, {15, 21, 3, AUTO},
        {10, 3, 1, AUTO},  {6, 3, 11, 10},   {6, 5, 5, 10},    {8, 7, 3, 10},
    };
    for (int i = 0; i < TXE_COUNT(settings); i = test_next_round(i))
        check(test_gpu(), scene(23, 9, 1, 10), settings[i]);
    check(test_gpu(), scene(21, 6, 3, 10), settings[0]);
    check(test_gpu(), scene(21, 6, 3, 10), settings[6]);
    check(test_gpu_with(TXE_FEATURE_UNIFORM_LOOPS, 0), scene(23, 9, 1, 10), settings[5]);
}

static void borders_hold_with_one_pixel_patches_and_a_wide_search(void) {
    check(test_small_gpu(), scene(45, 33, 1, 10), (txe_denoise_opts){20, 1, 61, AUTO});
}

static void the_largest_settings_fit_a_small_gpu(void) {
    txe_denoise_opts largest = {AUTO, 21, 63, 10};
    for (int channels = 1; channels <= 3; channels += 2) {
        picture flat = picture_black(4, 2, channels);
        memset(flat.bytes, 201, (size_t)8 * channels);
        CHECK_PICTURE(denoised(test_small_gpu(), flat, &largest), flat, 0);
    }
}

static void h_alone_means_7_and_21(void) {
    picture p = scene(23, 9, 1, 10);
    CHECK_PICTURE(picture_run(test_gpu(), p, "denoise:h=14"),
                  picture_run(test_gpu(), p, "denoise:h=14:patch=7:search=21"), 0);
    CHECK_PICTURE(picture_run(test_gpu(), p, "denoise:h=0"), p, 0);
}

static void blocks_and_tiles_change_nothing(void) {
    static const char *const pipelines[] = {"denoise:h=14:patch=3:search=5", "denoise:search=5"};
    txe_context *tiling = test_gpu_with(0, 64);
    for (int i = 0; i < 4; i++) {
        picture p = i % 2 ? scene(83, 70, 3, 10) : scene(275, 70, 1, 10);
        CHECK_PICTURE(picture_run(tiling, p, pipelines[i / 2]),
                      picture_run(test_gpu(), p, pipelines[i / 2]), 0);
    }
    txe_image *image = picture_upload(tiling, scene(8, 8, 1, 0));
    CHECK_FAILS(tiling, txe_denoise(image, image, &(txe_denoise_opts){10, 7, 63, AUTO}),
                TXE_ERR_LIMIT, "limit of 64");
}

static float noise_of(picture p) {
    float sigma;
    CHECK_OK(test_gpu(), txe_estimate_noise(&sigma, picture_upload(test_gpu(), p)));
    return sigma;
}

static void the_noise_is_found(void) {
    for (int channels = 1; channels <= 3; channels += 2) {
        for (int sigma = 5; sigma <= 35; sigma += 15) {
            picture p = scene(320, 240, channels, sigma);
            CHECK_THAT(fabsf(noise_of(p) / sigma - 1) < 0.06, "%g for %d", noise_of(p), sigma);
            /* Neither a black bar nor a blown-out sky lowers it. */
            size_t third = (size_t)320 * 80 * channels;
            memset(p.bytes, 0, third);
            for (size_t i = third; i < 2 * third; i++)
                p.bytes[i] = txe_min(255, 255 + p.bytes[i] - p.bytes[i + third]);
            CHECK_THAT(fabsf(noise_of(p) / sigma - 1) < 0.08, "%g for %d", noise_of(p), sigma);
        }
    }
    CHECK(noise_of(picture_black(64, 64, 1)) == 0);
    CHECK(noise_of(scene(7, 15, 1, 10)) == 0);
}

static void a_clean_drawing_is_left_alone(void) {
    for (int paper = 200; paper <= 255; paper += 55) {
        picture p = picture_black(96, 96, 1);
        for (int y = 0; y < p.height; y++)
            for (int x = 0; x < p.width; x++)
                *picture_at(p, x, y) = abs(x - y) < 3 ? paper - 200 : paper;
        CHECK_PICTURE(denoised(test_gpu(), p, nullptr), p, 0);
    }
}

static void the_automatic_mode_beats_a_fixed_h(void) {
    picture clean = scene(96, 64, 1, 0), noisy = scene(96, 64, 1, 25);
    double automatic = picture_psnr(denoised(test_gpu(), noisy, nullptr), clean);
    for (int h = 15; h <= 30; h += 5) {
        txe_denoise_opts opts = {(float)h, AUTO, AUTO, AUTO};
        CHECK(automatic > picture_psnr(denoised(test_gpu(), noisy, &opts), clean) + 0.3);
    }
}

TEST_CASES(CASE(it_is_the_weighted_mean_at_every_size),
           CASE(it_is_the_weighted_mean_with_any_options),
           CASE(borders_hold_with_one_pixel_patches_and_a_wide_search),
           CASE(the_largest_settings_fit_a_small_gpu), CASE(h_alone_means_7_and_21),
           CASE(blocks_and_tiles_change_nothing), CASE(the_noise_is_found),
           CASE(a_clean_drawing_is_left_alone), CASE(the_automatic_mode_beats_a_fixed_h));
