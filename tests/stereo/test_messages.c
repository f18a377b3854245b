/* Every number that the probe gives equals the reference's. */
#include "tests/stereo/reference.h"
#include "tests/stereo/scene.h"

static void check_list(const char *name, int side, const int *got, const int *wanted, int count) {
    for (int i = 0; i < count; i++)
        CHECK_THAT(got[i] == wanted[i], "%s (side %d) [%d] is %d, not %d", name, side, i, got[i],
                   wanted[i]);
}

static void check_point(txe_context *ctx, scene s, txe_stereo_point point,
                        const txe_stereo_opts *opts) {
    test_trying("%dx%d, %d disparities, %d levels, half %d; at %d,%d on level %d after %d",
                s.left.width, s.left.height, opts->disparities, opts->levels, opts->half_size,
                point.x, point.y, point.level, point.iteration);
    txe_stereo_beliefs got, wanted = reference_probe(s.left, s.right, point, opts);
    CHECK_OK(ctx, txe_stereo_probe(&got, picture_upload(ctx, s.left), picture_upload(ctx, s.right),
                                   point, opts));
    CHECK(got.count == wanted.count && got.first_disparity == wanted.first_disparity &&
          got.disparity_step == wanted.disparity_step && got.iteration == wanted.iteration);
    check_list("data", 0, got.data, wanted.data, got.count);
    for (int side = 0; side < TXE_SIDE_COUNT; side++) {
        check_list("received", side, got.received[side], wanted.received[side], got.count);
        check_list("sent", side, got.sent[side], wanted.sent[side], got.count);
    }
    check_list("belief", 0, got.belief, wanted.belief, got.count);
}

static void both_colours_and_every_border_are_exact(void) {
    txe_random random = {1};
    scene s = scene_of_box(&random, 23, 14, 3, 2.5F, 6);
    txe_stereo_opts opts = txe_stereo_defaults();
    opts.disparities = 10;
    const int columns[] = {0, 1, 10, 21, 22}, rows[] = {0, 7, 13};
    for (int i = 0; i < TXE_COUNT(columns); i++)
        for (int j = 0; j < TXE_COUNT(rows); j++)
            check_point(test_gpu(), s, (txe_stereo_point){columns[i], rows[j], 0, opts.iterations},
                        &opts);
}

static void every_level_and_iteration_is_exact(void) {
    txe_random random = {2};
    scene s = scene_of_box(&random, 37, 21, 1, 3, 7);
    txe_stereo_opts opts = txe_stereo_defaults();
    opts.disparities = 12;
    opts.levels = opts.iterations = opts.coarse_iterations = 3;
    for (int level = 0; level < opts.levels; level++)
        for (int iteration = 0; iteration <= 3; iteration++)
            for (int x = 16; x <= 16 + (1 << level); x += 1 << level)
                check_point(test_gpu(), s, (txe_stereo_point){x, 9, level, iteration}, &opts);
}

static void check_anything(txe_context *ctx, txe_random *random, int width, int disparities) {
    txe_stereo_opts opts = txe_stereo_defaults();
    opts.disparities = disparities;
    opts.min_disparity = txe_random_below(random, txe_min(4, 257 - disparities));
    opts.half_size = txe_random_below(random, 4) == 0;
    opts.levels = 1 + txe_random_below(random, 8);
    opts.iterations = opts.coarse_iterations = 2 + txe_random_below(random, 3);
    opts.jump_penalty = txe_random_below(random, 65);
    opts.step_penalty = txe_random_below(random, opts.jump_penalty + 1);

    int height = 1 + txe_random_below(random, 12), channels = txe_random_below(random, 2) ? 3 : 1;
    scene s = scene_of_box(random, width, height, channels, 1.5F, 4);
    if (txe_random_below(random, 3) == 0)
        s.right = picture_noise(random, width, height, 4 - channels);
    txe_stereo_point point = {
        txe_random_below(random, 2) ? width - 1 : txe_random_below(random, width),
        txe_random_below(random, height), txe_random_below(random, txe_min(opts.levels, 2)),
        txe_random_below(random, opts.iterations + 1)};
    check_point(ctx, s, point, &opts);
}

static void any_size_and_options_are_exact(void) {
    txe_random random = {3};
    for (int round = 0; round < 45; round = test_next_round(round))
        check_anything(test_gpu(), &random, round < 18 ? 1 + round % 9 : round,
                       2 + txe_random_below(&random, 20));
    for (int width = 639; width <= 641; width++)
        check_anything(test_gpu(), &random, width, 9);
    check_anything(test_gpu(), &random, 40, TXE_MAX_DISPARITIES);
}

static void a_small_gpu_folds_the_slices_into_columns(void) {
    txe_random random = {4};
    txe_context *ctx = test_gpu_with(TXE_FEATURE_UNIFORM_LOOPS | TXE_FEATURE_EXACT_TEXELS, 192);
    scene s = scene_of_box(&random, 31, 60, 3, 9, 13);
    txe_stereo_opts opts = txe_stereo_defaults();
    opts.disparities = 27;
    opts.iterations = 2;
    for (int x = 28; x <= 30; x++)
        check_point(ctx, s, (txe_stereo_point){x, 59, x % 2, 2}, &opts);
}

static void a_point_outside_the_run_is_refused(void) {
    txe_context *ctx = test_gpu();
    txe_image *image = picture_upload(ctx, picture_black(8, 6, 1));
    txe_stereo_beliefs found;
    const struct {
        txe_stereo_point point;
        const char *words;
    } cases[] = {{{8, 0, 0, 0}, "8x6"},
                 {{0, -1, 0, 0}, "8x6"},
                 {{0, 0, 9, 0}, "level 9"},
                 {{0, 0, 0, 99}, "iteration 99"}};
    for (int i = 0; i < TXE_COUNT(cases); i++)
        CHECK_FAILS(ctx, txe_stereo_probe(&found, image, image, cases[i].point, nullptr),
                    TXE_ERR_ARGUMENT, cases[i].words);
}

TEST_CASES(CASE(both_colours_and_every_border_are_exact), CASE(every_level_and_iteration_is_exact),
           CASE(any_size_and_options_are_exact), CASE(a_small_gpu_folds_the_slices_into_columns),
           CASE(a_point_outside_the_run_is_refused));
