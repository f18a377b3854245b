/* The display and shared buffers against the kernel's virtio-gpu driver. */
#include "tests/vm/devices.h"

#include <fcntl.h>
#include <unistd.h>

#include <texeleye/display.h>

#include "core/shared_buffer.h"

static txe_display *display;

static void close_display(void) {
    txe_display_close(display);
    display = nullptr;
}

static picture shown(txe_context *ctx, picture p) {
    CHECK_OK(ctx, txe_display_show(display, picture_upload(ctx, p)));
    return screenshot();
}

static void each_flip_shows_its_picture_and_the_console_returns(void) {
    txe_random random = {1};
    txe_context *contexts[] = {copying_gpu(), test_gpu(), sharing_gpu()};
    picture console = screenshot();
    int descriptors = count_descriptors();
    for (int i = 0; i < TXE_COUNT(contexts); i++) {
        txe_context *ctx = contexts[i];
        test_trying("context %d", i);
        CHECK_OK(ctx, txe_display_open(&display, ctx, nullptr));
        for (int flip = 0; flip < 3; flip++) {
            picture noise = picture_noise(&random, 640, 480, 3);
            CHECK_PICTURE(shown(ctx, noise), noise, 0);
        }
        close_display();
        CHECK_PICTURE(screenshot(), console, 0);
        CHECK(count_descriptors() == descriptors);
    }
}

/* Left half 100 and right half 200, so that a mirrored or shifted picture shows. */
static void check_box(txe_context *ctx, int width, int height, int left, int top) {
    test_trying("%dx%d", width, height);
    picture grey = picture_black(width, height, 1);
    for (int i = 0; i < width * height; i++)
        grey.bytes[i] = i % width < width / 2 ? 100 : 200;
    picture screen = shown(ctx, grey);
    for (int y = 0; y < 480; y++) {
        for (int x = 0; x < 640; x++) {
            bool inside = x >= left && x < 640 - left && y >= top && y < 480 - top;
            int wanted = !inside ? 0 : x < 320 ? 100 : 200;
            if (abs(x - 320) > 8 && picture_at(screen, x, y)[1] != wanted)
                CHECK_THAT(false, "(%d, %d) is %d", x, y, picture_at(screen, x, y)[1]);
        }
    }
}

static void the_aspect_ratio_is_kept(void) {
    txe_context *ctx = sharing_gpu();
    close_display();
    CHECK_OK(ctx, txe_display_open(&display, ctx, "virtual-1"));
    check_box(ctx, 320, 180, 0, 60);
    check_box(ctx, 50, 100, 200, 0);
    check_box(ctx, 1280, 960, 0, 0);
    close_display();
}

static void an_image_past_the_texture_limit_is_shown(void) {
    txe_context *ctx = test_gpu_with(0, 640);
    close_display();
    CHECK_OK(ctx, txe_display_open(&display, ctx, "/dev/dri/card0"));
    check_box(ctx, 1600, 900, 0, 60);
    close_display();
}

static void a_screen_that_is_held_or_absent_says_so(void) {
    txe_context *ctx = copying_gpu();
    close_display();
    CHECK_FAILS(ctx, txe_display_open(&display, ctx, "HDMI-A-1"), TXE_ERR_ARGUMENT, "Virtual-1");
    int desktop = open("/dev/dri/card0", O_RDWR);
    txe_status status = txe_display_open(&display, ctx, nullptr);
    close(desktop);
    CHECK_FAILS(ctx, status, TXE_ERR_BUSY, "-o - | ffplay -");

    CHECK(seteuid(65534) == 0);
    status = txe_display_open(&display, ctx, nullptr);
    CHECK(seteuid(0) == 0);
    CHECK_FAILS(ctx, status, TXE_ERR_PERMISSION, "'video' group");
}

static picture through_host(txe_context *ctx, const txe_image *image, txe_layout layout) {
    txe_view view =
        txe_view_of(nullptr, layout, txe_image_width(image), txe_image_height(image), 0);
    view = txe_view_of(test_alloc(txe_view_bytes(&view)), layout, view.width, view.height, 0);
    txe_image *back = test_image(ctx);
    CHECK_OK(ctx, txe_download(&view, image));
    CHECK_OK(ctx, txe_upload(back, &view));
    return picture_download(back);
}

/* One context draws into the buffer, and another, which only maps it, reads it. */
static void an_exported_result_reaches_another_user(void) {
    static const txe_layout layouts[] = {TXE_LAYOUT_GREY, TXE_LAYOUT_RGB, TXE_LAYOUT_BGRX,
                                         TXE_LAYOUT_YUV420};
    txe_context *ctx = sharing_gpu(), *other = copying_gpu();
    txe_random random = {2};
    for (int i = 0; i < TXE_COUNT(layouts); i++) {
        test_trying("%s", txe_layout_name(layouts[i]));
        txe_shared *exported, *imported;
        CHECK_OK(ctx, txe_shared_create(&exported, ctx, layouts[i], 67, 33));
        txe_dmabuf buffer = txe_shared_describe(exported);
        CHECK_OK(other, txe_shared_import(&imported, other, &buffer));
        for (int round = 0; round < 2; round++) {
            txe_image *result = picture_upload(ctx, picture_noise(&random, 67, 33, 3));
            txe_image *seen = test_image(other);
            CHECK_OK(ctx, txe_shared_write(exported, result));
            CHECK_OK(ctx, txe_shared_wait(exported));
            CHECK_OK(other, txe_shared_read(seen, imported, false));
            CHECK_PICTURE(picture_download(seen), through_host(ctx, result, layouts[i]), 0);
        }
        CHECK(txe_shared_is_direct(exported) && !txe_shared_is_direct(imported));
        txe_shared_destroy(exported);
        txe_shared_destroy(imported);
    }
}

/* The CPU's mapping is swapped for other memory, so that the two no longer agree. */
static void a_gpu_that_sees_other_bytes_is_not_trusted(void) {
    txe_context *ctx = sharing_gpu();
    txe_shared *shared;
    picture noise = picture_noise(&(txe_random){3}, 256, 4, 1);
    CHECK_OK(ctx, txe_shared_create(&shared, ctx, TXE_LAYOUT_GREY, 256, 4));
    CHECK(txe_shared_is_direct(shared));
    shared->view.pixels = noise.bytes;
    txe_image *image = test_image(ctx);
    CHECK_OK(ctx, txe_shared_read(image, shared, false));
    CHECK(!txe_shared_is_direct(shared));
    CHECK_PICTURE(picture_download(image), noise, 0);
    txe_shared_destroy(shared);
}

TEST_CASES(CASE(a_gpu_that_sees_other_bytes_is_not_trusted),
           CASE(each_flip_shows_its_picture_and_the_console_returns),
           CASE(the_aspect_ratio_is_kept), CASE(an_image_past_the_texture_limit_is_shown),
           CASE(a_screen_that_is_held_or_absent_says_so),
           CASE(an_exported_result_reaches_another_user));
