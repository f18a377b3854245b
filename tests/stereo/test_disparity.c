#include "stereo/job.h"
#include "tests/stereo/scene.h"

static txe_stereo_opts with_disparities(txe_stereo_opts opts, int first, int count) {
    opts.min_disparity = first;
    opts.disparities = count;
    return opts;
}

static void check_scene(txe_context *ctx, scene s, txe_stereo_opts opts, double most_wrong) {
    double wrong = scene_wrong(s, scene_match(ctx, s, &opts), 1);
    CHECK_THAT(wrong <= most_wrong, "%.2f%% are wrong", wrong);
}

static void a_box_and_what_it_hides_are_found(void) {
    txe_random random = {1};
    for (int width = 95; width <= 98; width++) {
        scene s = scene_of_box(&random, width, 63, width % 2 ? 3 : 1, 4, 12);
        check_scene(test_gpu(), s, with_disparities(txe_stereo_defaults(), 0, 16), 1);
        check_scene(test_gpu(), s, with_disparities(txe_stereo_fast(), 0, 16), 3);
    }
}

static void a_darker_camera_costs_little(void) {
    txe_random random = {2};
    for (int side = 0; side < 2; side++) {
        scene s = scene_of_box(&random, 96, 64, 1, 4, 12);
        uint8_t *bytes = side ? s.right.bytes : s.left.bytes;
        for (int i = 0; i < 96 * 64; i++)
            bytes[i] = (uint8_t)lround(bytes[i] * 0.8);
        check_scene(test_gpu(), s, with_disparities(txe_stereo_defaults(), 0, 16), 1);
    }
}

/* opencv#9783 */
static void a_least_disparity_keeps_the_right_edge(void) {
    txe_random random = {3};
    scene s = scene_of_box(&random, 200, 24, 1, 35, 41);
    txe_stereo_opts opts = with_disparities(txe_stereo_defaults(), 32, 16);
    opts.min_confidence = 1;
    const float *found = scene_match(test_gpu(), s, &opts);
    for (int y = 0; y < 24; y++)
        for (int x = 160; x < 198; x++)
            CHECK_THAT(fabsf(found[y * 200 + x] - 35) < 0.5F, "%d,%d is %g", x, y,
                       found[y * 200 + x]);
}

static void the_largest_disparity_fits(void) {
    txe_random random = {4};
    scene s = scene_of_box(&random, 700, 8, 1, 250, 255);
    txe_stereo_opts opts = with_disparities(txe_stereo_defaults(), 0, TXE_MAX_DISPARITIES);
    check_scene(test_gpu(), s, opts, 3);
}

static void fractions_come_closer_than_whole_pixels(void) {
    txe_random random = {5};
    txe_stereo_opts opts = with_disparities(txe_stereo_defaults(), 0, 12);
    double errors[2] = {};
    for (int quarter = 1; quarter < 4; quarter++) {
        scene s = scene_of_box(&random, 80, 40, 1, 4 + (float)quarter / 4, 8);
        for (int subpixel = 0; subpixel < 2; subpixel++) {
            opts.subpixel = subpixel;
            const float *found = scene_match(test_gpu(), s, &opts);
            for (int i = 0; i < 80 * 40; i++) {
                CHECK(subpixel || found[i] == floorf(found[i]));
                errors[subpixel] += fmin(fabsf(found[i] - s.truth[i]), 1);
            }
        }
    }
    CHECK_THAT(errors[1] < 0.8 * errors[0], "errors of %g and %g", errors[1], errors[0]);
}

static void hidden_pixels_have_no_confidence_and_can_stay_unknown(void) {
    txe_random random = {6};
    txe_context *ctx = test_gpu();
    scene s = scene_of_box(&random, 101, 64, 3, 4, 14);
    txe_stereo_opts opts = with_disparities(txe_stereo_defaults(), 0, 16);
    opts.min_confidence = 32;
    txe_image *disparity = test_image(ctx), *sureness = test_image(ctx);
    CHECK_OK(ctx, txe_stereo(disparity, sureness, picture_upload(ctx, s.left),
                             picture_upload(ctx, s.right), &opts));
    picture confidence = picture_download(sureness);
    const float *found = disparities_of(disparity);
    for (int i = 0; i < 101 * 64; i++)
        CHECK((found[i] == 0) == (confidence.bytes[i] < 32));
    for (int y = 20; y < 44; y++) {
        CHECK(*picture_at(confidence, 1, y) == 0 && *picture_at(confidence, 35, y) == 0);
        CHECK(*picture_at(confidence, 15, y) >= 32 && *picture_at(confidence, 55, y) >= 32);
    }
}

static void colours_run_from_blue_to_red(void) {
    const uint16_t row[] = {0, 4 * 256, 6 * 256, 8 * 256, 65535};
    const uint8_t wanted[] = {0, 0, 0, 0, 0, 128, 128, 255, 128, 128, 0, 0, 128, 0, 0};
    txe_context *ctx = test_gpu();
    txe_image *image = test_image(ctx);
    txe_view view = txe_view_of(row, TXE_LAYOUT_GREY16, TXE_COUNT(row), 1, 0);
    txe_stereo_opts opts = with_disparities(txe_stereo_defaults(), 4, 5);
    CHECK_OK(ctx, txe_upload(image, &view));
    CHECK_OK(ctx, txe_disparity_colours(image, image, &opts));
    CHECK(memcmp(picture_download(image).bytes, wanted, sizeof wanted) == 0);
}

static void speckles_go_and_slopes_stay(void) {
    uint16_t rows[3][7] = {{900, 0, 256, 512, 768, 1024, 3000},
                           {3000, 3000, 0, 0, 0, 5000, 3000},
                           {3000, 700, 700, 700, 700, 5000, 3100}};
    const uint16_t wanted[3][7] = {{0, 0, 256, 512, 768, 1024, 0}, {}, {0, 700, 700, 700, 700}};
    txe_context *ctx = test_gpu();
    txe_image *image = test_image(ctx);
    txe_view view = txe_view_of(rows, TXE_LAYOUT_GREY16, 7, 3, 0);
    CHECK_OK(ctx, txe_upload(image, &view));
    CHECK_OK(ctx, txe_remove_speckles(image, 3));
    CHECK_OK(ctx, txe_download(&view, image));
    CHECK(memcmp(rows, wanted, sizeof rows) == 0);
}

static void tiny_and_flat_images_have_known_disparities_in_range(void) {
    test_is_long();
    txe_random random = {7};
    for (int round = 0; round < 18; round++) {
        picture p = picture_awkward(&random, round % 9, 0);
        scene s = {p, round % 3 ? p : picture_black(p.width, p.height, 1), nullptr};
        txe_stereo_opts opts = round < 9 ? txe_stereo_defaults() : txe_stereo_fast();
        opts = with_disparities(opts, round % 4, 2 + round % 5);
        const float *found = scene_match(test_gpu(), s, &opts);
        for (int i = 0; i < p.width * p.height; i++)
            CHECK(found[i] > 0 && found[i] >= (float)opts.min_disparity &&
                  found[i] <= (float)(opts.min_disparity + opts.disparities - 1));
    }
}

static void a_small_gpu_gives_the_same_image(void) {
    txe_random random = {8};
    scene s = scene_of_box(&random, 45, 70, 3, 3.5F, 9);
    txe_stereo_opts opts = with_disparities(txe_stereo_defaults(), 0, 20);
    txe_context *small = test_gpu_with(TXE_FEATURE_ALL & ~TXE_FEATURE_HIGHP, 256);
    s.truth = scene_match(test_gpu(), s, &opts);
    CHECK(scene_wrong(s, scene_match(small, s, &opts), 0) == 0);
}

TEST_CASES(CASE(a_box_and_what_it_hides_are_found), CASE(a_darker_camera_costs_little),
           CASE(a_least_disparity_keeps_the_right_edge), CASE(the_largest_disparity_fits),
           CASE(fractions_come_closer_than_whole_pixels),
           CASE(hidden_pixels_have_no_confidence_and_can_stay_unknown),
           CASE(colours_run_from_blue_to_red), CASE(speckles_go_and_slopes_stay),
           CASE(tiny_and_flat_images_have_known_disparities_in_range),
           CASE(a_small_gpu_gives_the_same_image));
