#include <texeleye/morphology.h>

#include "tests/support/picture.h"

typedef txe_status operation(txe_image *dst, const txe_image *src, const txe_morphology_opts *opts);

static picture extreme_along(picture src, int size, bool down, int pick(int, int)) {
    picture out = picture_black(src.width, src.height, src.channels);
    for (int i = 0; i < src.width * src.height * src.channels; i++) {
        int pixel = i / src.channels, x = pixel % src.width, y = pixel / src.width;
        int best = src.bytes[i];
        for (int away = -(size / 2); away < size - size / 2; away++)
            best = pick(best, picture_get(src, x + !down * away, y + down * away, i % src.channels,
                                          TXE_BORDER_REPLICATE));
        out.bytes[i] = (uint8_t)best;
    }
    return out;
}

static picture extreme(picture src, int size, int pick(int, int)) {
    return extreme_along(extreme_along(src, size, false, pick), size, true, pick);
}

static void check(operation *run, picture src, int size, picture wanted) {
    test_trying("size %d", size);
    txe_image *out = test_image(test_gpu());
    CHECK_OK(test_gpu(), run(out, picture_upload(test_gpu(), src), &(txe_morphology_opts){size}));
    CHECK_PICTURE(picture_download(out), wanted, 0);
}

static void small_squares_are_exact(void) {
    static const int sizes[] = {3, 5, 2, 9, 1, 14, 3};
    txe_random random = {1};
    for (int round = 0; round < 70; round = test_next_round(round)) {
        int size = sizes[round % 7];
        picture src = picture_awkward(&random, round % 30, 0);
        picture least = extreme(src, size, txe_min), most = extreme(src, size, txe_max);
        check(txe_erode, src, size, least);
        check(txe_dilate, src, size, most);
        check(txe_open, src, size, extreme(least, size, txe_max));
        check(txe_close, src, size, extreme(most, size, txe_min));
    }
}

/* In noise, every large window would hold the same extremes. */
static void large_squares_are_exact(void) {
    test_is_long();
    static const int sizes[] = {13, 27, 64, 255};
    txe_random random = {2};
    for (int round = 0; round < 8; round = test_next_round(round)) {
        int size = sizes[round / 2];
        picture dots = picture_black(size + 42, size + 31, round % 2 ? 3 : 1);
        for (int i = 0; i < 12; i++)
            *picture_at(dots, txe_random_below(&random, dots.width),
                        txe_random_below(&random, dots.height)) = (uint8_t)(20 * i + 20);
        dots.bytes[0] = 255;
        check(txe_dilate, dots, size, extreme(dots, size, txe_max));
    }
}

TEST_CASES(CASE(small_squares_are_exact), CASE(large_squares_are_exact));
