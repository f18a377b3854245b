/* The everyday filters give the same bytes in tiles, and in 16-bit floats. */
#include <texeleye/canny.h>

#include "tests/support/picture.h"

static void every_window_filter_works_in_tiles(void) {
    static const char *const texts[] = {"box:size=6",
                                        "median:size=5",
                                        "bilateral:size=3",
                                        "open:size=4",
                                        "dilate:size=15",
                                        "adaptive:size=5",
                                        "convolve:kernel=[1,-2,3,-1]",
                                        "hsv:min_hue=150:max_hue=40",
                                        "invert,blend:with=input:weight=0.2"};
    txe_random random = {3};
    for (int i = 0; i < 2 * TXE_COUNT(texts); i = test_next_round(i)) {
        test_trying("%s", texts[i / 2]);
        picture src = picture_noise(&random, i % 2 ? 70 : 261, 75, i % 2 ? 3 : 1);
        CHECK_PICTURE(picture_run(test_gpu_with(0, 64), src, texts[i / 2]),
                      picture_run(test_gpu(), src, texts[i / 2]), 0);
    }
    txe_context *small = test_gpu_with(0, 64);
    txe_image *large = picture_upload(small, picture_black(70, 75, 1));
    CHECK_FAILS(small, txe_canny(large, large, nullptr), TXE_ERR_LIMIT, "64");
}

static void a_16_bit_gpu_is_exact_too(void) {
    test_is_long();
    static const char *const texts[] = {"box",
                                        "median",
                                        "median:size=5",
                                        "close:size=4",
                                        "flip",
                                        "rotate",
                                        "crop:x=3",
                                        "resize:width=333:method=nearest",
                                        "invert,difference:with=input"};
    txe_random random = {4};
    for (int i = 0; i < 2 * TXE_COUNT(texts); i = test_next_round(i)) {
        test_trying("%s", texts[i / 2]);
        picture src = picture_noise(&random, 511, 21, i % 2 ? 3 : 1);
        CHECK_PICTURE(picture_run(test_gpu_with(TXE_FEATURE_HIGHP, 0), src, texts[i / 2]),
                      picture_run(test_gpu(), src, texts[i / 2]), 0);
    }
}

TEST_CASES(CASE(every_window_filter_works_in_tiles), CASE(a_16_bit_gpu_is_exact_too));
