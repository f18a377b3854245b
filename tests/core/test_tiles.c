#include "tests/support/picture.h"

enum {
    LIMIT = 64
};

static void filters_give_the_same_on_tiles(void) {
    static const int sizes[][2] = {{65, 9}, {9, 65}, {130, 70}, {257, 20}, {301, 129}};
    static const char *const pipelines[] = {"copy", "gray,gaussian,sobel,threshold",
                                            "gaussian:size=21:border=reflect,invert",
                                            "gaussian:size=3:border=constant"};
    txe_random random = {1};
    for (int i = 0; i < 2 * TXE_COUNT(sizes); i++) {
        picture src = picture_noise(&random, sizes[i / 2][0], sizes[i / 2][1], i % 2 ? 3 : 1);
        for (int j = 0; j < TXE_COUNT(pipelines); j++) {
            test_trying("%s", pipelines[j]);
            picture wanted = picture_run(test_gpu(), src, pipelines[j]);
            CHECK_PICTURE(picture_run(test_gpu_with(0, LIMIT), src, pipelines[j]), wanted, 0);
        }
    }
}

static void a_pi_3_takes_its_cameras_full_frame(void) {
    txe_random random = {2};
    picture src = picture_noise(&random, 3280, 2464, 1);
    picture wanted = picture_run(test_gpu(), src, "sobel");
    CHECK_PICTURE(picture_run(test_small_gpu(), src, "sobel"), wanted, 0);
}

static void a_reach_past_the_limit_names_it(void) {
    txe_context *ctx = test_gpu_with(0, LIMIT);
    txe_image *image = picture_upload(ctx, picture_black(100, 100, 3));
    CHECK_FAILS(ctx, txe_gaussian(image, image, &(txe_gaussian_opts){.size = 63}), TXE_ERR_LIMIT,
                "limit of 64");
    CHECK(txe_image_width(image) == 100);
}

TEST_CASES(CASE(filters_give_the_same_on_tiles), CASE(a_pi_3_takes_its_cameras_full_frame),
           CASE(a_reach_past_the_limit_names_it));
