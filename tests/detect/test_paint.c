#include "tests/detect/shapes.h"

enum {
    GREY = 0x505050,
    RED = 0xff0000,
    YELLOW = 0xffff00,
    MAGENTA = 0xff00ff,
    CYAN = 0x00ffff,
    GREEN = 0x00ff00
};

static int colour_at(picture p, int x, int y) {
    const uint8_t *pixel = picture_at(p, x, y);
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

static void each_kind_has_its_place_and_colour(void) {
    txe_context *ctx = test_gpu();
    txe_findings findings = {
        .lines = &(txe_line_list){.items = &(txe_line){.rho = 5, .theta = M_PI / 2}, .count = 1},
        .segments = &(txe_segment_list){.items = &(txe_segment){10, 20, 10, 40}, .count = 1},
        .circles = &(txe_circle_list){.items = &(txe_circle){50, 40, 20, 1}, .count = 1},
        .blobs = &(txe_blob_list){.items = &(txe_blob){90, 30, 1, 80, 20, 21, 21}, .count = 1},
        .corners = &(txe_corner_list){.items = &(txe_corner){90, 60, 1}, .count = 1},
    };
    txe_image *src = picture_upload(ctx, picture_filled(111, 70, 0x50)), *dst = test_image(ctx);
    CHECK_OK(ctx, txe_paint(dst, src, &findings));
    picture p = picture_download(dst);
    CHECK(colour_at(p, 0, 5) == RED && colour_at(p, 110, 5) == RED && colour_at(p, 9, 7) == GREY);
    CHECK(colour_at(p, 10, 20) == YELLOW && colour_at(p, 10, 42) == GREY);
    CHECK(colour_at(p, 70, 40) == MAGENTA && colour_at(p, 50, 20) == MAGENTA);
    CHECK(colour_at(p, 60, 30) == GREY && colour_at(p, 85, 25) == GREY);
    CHECK(colour_at(p, 80, 30) == CYAN && colour_at(p, 90, 40) == CYAN);
    CHECK(colour_at(p, 90, 60) == GREEN && colour_at(p, 93, 63) == GREY);
    findings.thickness = NAN;
    CHECK_FAILS(ctx, txe_paint(dst, src, &findings), TXE_ERR_ARGUMENT, "thickness");
}

static void a_long_list_is_painted_and_the_source_is_kept(void) {
    txe_context *ctx = test_gpu();
    txe_corner_list corners = {.items = test_alloc(5000 * sizeof(txe_corner)), .count = 5000};
    corners.items[4999] = (txe_corner){20, 20, 1};
    txe_random random = {1};
    picture noise = picture_noise(&random, 30, 30, 3);
    txe_image *src = picture_upload(ctx, noise), *dst = test_image(ctx);
    CHECK_OK(ctx, txe_paint(dst, src, &(txe_findings){.corners = &corners}));
    CHECK(colour_at(picture_download(dst), 20, 20) == GREEN);
    CHECK_PICTURE(picture_download(src), noise, 0);
}

static void the_stage_paints_on_the_input_at_its_scale(void) {
    picture p = picture_black(120, 80, 3);
    paint_disc(p, 59.5, 39.5, 20, (int[]){250, 200, 150});
    p = picture_run(test_gpu(), p,
                    "gray,resize:width=60:method=area,threshold:value=100,blobs,draw");
    CHECK(p.width == 120 && colour_at(p, 50, 30) == 0xfac896);
    CHECK(colour_at(p, 60, 40) == CYAN && colour_at(p, 40, 21) == CYAN &&
          colour_at(p, 79, 58) == CYAN);
}

static void a_frame_past_the_texture_limit_is_painted_alike(void) {
    txe_random random = {2};
    picture p = picture_noise(&random, 200, 150, 3);
    paint_disc(p, 100, 70, 50, (int[]){255, 255, 255});
    const char *text = "gray,threshold:value=250,blobs:min_area=99,draw";
    CHECK_PICTURE(picture_run(test_gpu_with(0, 64), p, text), picture_run(test_gpu(), p, text), 1);
}

TEST_CASES(CASE(each_kind_has_its_place_and_colour),
           CASE(a_long_list_is_painted_and_the_source_is_kept),
           CASE(the_stage_paints_on_the_input_at_its_scale),
           CASE(a_frame_past_the_texture_limit_is_painted_alike));
