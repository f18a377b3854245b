#include "tests/support/picture.h"

static picture scattered_mask(txe_random *random, picture like, int one_in) {
    picture mask = picture_black(like.width, like.height, 1);
    for (int i = 0; i < like.width * like.height; i++)
        mask.bytes[i] = txe_random_below(random, one_in) == 0;
    mask.bytes[txe_random_below(random, like.width * like.height)] = 255;
    return mask;
}

static picture filled(txe_context *ctx, picture p, picture mask) {
    txe_image *image = picture_upload(ctx, p);
    CHECK_OK(ctx, txe_fill(image, image, picture_upload(ctx, mask)));
    return picture_download(image);
}

static void known_pixels_stay_and_bound_the_rest(void) {
    txe_random random = {1};
    for (int round = 0; round < 30; round = test_next_round(round)) {
        picture p = picture_awkward(&random, round, 0), mask = scattered_mask(&random, p, 9);
        int count = p.width * p.height * p.channels;
        for (int i = 0; i < count; i++)
            p.bytes[i] = mask.bytes[i / p.channels] ? 60 + p.bytes[i] / 2 : 255 * (i % 2);
        picture got = filled(round % 4 ? test_gpu() : test_small_gpu(), p, mask);
        for (int i = 0; i < count; i++)
            CHECK(mask.bytes[i / p.channels] ? got.bytes[i] == p.bytes[i]
                                             : got.bytes[i] >= 60 && got.bytes[i] <= 187);
    }
}

static void a_slope_comes_back_from_one_pixel_in_twenty(void) {
    txe_random random = {2};
    picture p = picture_black(120, 90, 1);
    for (int i = 0; i < p.width * p.height; i++)
        p.bytes[i] = i % p.width + i / p.width;
    double psnr = picture_psnr(filled(test_gpu(), p, scattered_mask(&random, p, 20)), p);
    CHECK_THAT(psnr > 45, "%.1f dB", psnr);
}

static void zeros_are_the_holes_of_a_depth_map(void) {
    enum {
        WIDTH = 51,
        HEIGHT = 40
    };
    uint16_t depths[HEIGHT][WIDTH] = {};
    for (int y = 0; y < HEIGHT; y += 3)
        for (int x = 0; x < WIDTH; x += 2)
            depths[y][x] = 40000 + 100 * y;
    txe_context *ctx = test_gpu();
    txe_image *image = test_image(ctx);
    txe_view view = txe_view_of(depths, TXE_LAYOUT_GREY16, WIDTH, HEIGHT, 0);
    CHECK_OK(ctx, txe_upload(image, &view));
    CHECK_OK(ctx, txe_fill(image, image, nullptr));
    CHECK_OK(ctx, txe_download(&view, image));
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            CHECK_THAT(abs(depths[y][x] - (40000 + 100 * y)) <= 60, "%d at %d,%d", depths[y][x], x,
                       y);
}

static void nothing_known_gives_black(void) {
    txe_random random = {3};
    picture black = picture_black(13, 9, 1);
    CHECK_PICTURE(filled(test_gpu(), picture_noise(&random, 13, 9, 1), black), black, 0);
}

static void the_mask_must_fit(void) {
    txe_context *ctx = test_gpu();
    txe_image *image = picture_upload(ctx, picture_black(8, 8, 1));
    CHECK_FAILS(ctx, txe_fill(image, image, picture_upload(ctx, picture_black(8, 9, 1))),
                TXE_ERR_ARGUMENT, "its mask 8x9");
}

TEST_CASES(CASE(known_pixels_stay_and_bound_the_rest),
           CASE(a_slope_comes_back_from_one_pixel_in_twenty),
           CASE(zeros_are_the_holes_of_a_depth_map), CASE(nothing_known_gives_black),
           CASE(the_mask_must_fit));
