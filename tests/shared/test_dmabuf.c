/* Shared buffers on the copying path, where a memfd stands in for a dma-buf. tests/vm has the
 * direct path. */
#include "tests/support/picture.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include <texeleye/dmabuf.h>

#include "core/shared.h"
#include "shaders.h"

static int buffer_of(picture bytes) {
    int fd = memfd_create("buffer", 0);
    ssize_t size = (ssize_t)bytes.width * bytes.height;
    CHECK(write(fd, bytes.bytes, size) == size);
    return fd;
}

static void planes_are_read_from_their_offsets(void) {
    txe_context *ctx = test_gpu();
    txe_random random = {1};
    picture luma = picture_noise(&random, 16, 8, 1), chroma = picture_noise(&random, 12, 3, 1);
    txe_dmabuf buffer = {TXE_LAYOUT_NV12,
                         9,
                         5,
                         {{buffer_of(luma), 32, 16}, {buffer_of(chroma), 0, 12}},
                         TXE_RANGE_FULL,
                         TXE_YUV_BT709};
    txe_view view = {TXE_LAYOUT_NV12, 9, 5, luma.bytes + 32, 16, {chroma.bytes}, 12, TXE_RANGE_FULL,
                     TXE_YUV_BT709};
    txe_shared *shared;
    CHECK_OK(ctx, txe_shared_import(&shared, ctx, &buffer));
    close(buffer.planes[0].fd);
    close(buffer.planes[1].fd);
    txe_image *got = test_image(ctx), *wanted = test_image(ctx);
    for (int grey = 0; grey < 2; grey++) {
        CHECK_OK(ctx, txe_shared_read(got, shared, grey));
        CHECK_OK(ctx, txe_shared_wait(shared));
        CHECK_OK(ctx, (grey ? txe_upload_grey : txe_upload)(wanted, &view));
        CHECK_PICTURE(picture_download(got), picture_download(wanted), 0);
    }
    txe_shared_destroy(shared);
}

static void a_result_is_written_into_the_buffer(void) {
    txe_context *ctx = test_gpu();
    txe_dmabuf buffer = {TXE_LAYOUT_GREY, 7, 3,
                         .planes = {{buffer_of(picture_black(8, 3, 1)), 0, 8}}};
    txe_shared *shared;
    picture noise = picture_noise(&(txe_random){2}, 7, 3, 1), got = picture_black(7, 3, 1);
    CHECK_OK(ctx, txe_shared_import(&shared, ctx, &buffer));
    CHECK_OK(ctx, txe_shared_write(shared, picture_upload(ctx, noise)));
    CHECK_OK(ctx, txe_shared_wait(shared));
    for (int y = 0; y < 3; y++)
        CHECK(pread(buffer.planes[0].fd, picture_at(got, 0, y), 7, y * 8) == 7);
    CHECK_PICTURE(got, noise, 0);
    CHECK_FAILS(ctx, txe_shared_write(shared, picture_upload(ctx, picture_black(8, 3, 1))),
                TXE_ERR_ARGUMENT, "is 8x3");
    txe_shared_destroy(shared);

    char path[32];
    int writable = buffer.planes[0].fd;
    snprintf(path, sizeof path, "/proc/self/fd/%d", writable);
    buffer.planes[0].fd = open(path, O_RDONLY);
    CHECK_OK(ctx, txe_shared_import(&shared, ctx, &buffer));
    CHECK_FAILS(ctx, txe_shared_write(shared, picture_upload(ctx, noise)), TXE_ERR_PERMISSION,
                "not open for writing");
    txe_shared_destroy(shared);
    close(writable);
    close(buffer.planes[0].fd);
}

static void a_wrong_description_is_refused(void) {
    txe_context *ctx = test_gpu();
    int fd = buffer_of(picture_black(8, 4, 1));
    static const struct {
        size_t offset, stride;
        const char *words;
    } wrong[] = {{0, 7, "stride of 7"},
                 {1, 8, "ends at byte 33"},
                 {SIZE_MAX, 8, "ends at"},
                 {0, SIZE_MAX / 3 + 1, "ends at"}};
    txe_shared *shared;
    txe_dmabuf buffer = {TXE_LAYOUT_GREY, .width = 8, .height = 4};
    for (int i = 0; i < TXE_COUNT(wrong); i++) {
        buffer.planes[0] = (txe_dmabuf_plane){fd, wrong[i].offset, wrong[i].stride};
        CHECK_FAILS(ctx, txe_shared_import(&shared, ctx, &buffer), TXE_ERR_ARGUMENT,
                    wrong[i].words);
        CHECK(!shared);
    }
    close(fd);
    buffer.planes[0] = (txe_dmabuf_plane){-1, 0, 8};
    CHECK_FAILS(ctx, txe_shared_import(&shared, ctx, &buffer), TXE_ERR_ARGUMENT, "not a dma-buf");
}

/* Here too, so that the boards' compilers get to see it. */
static void the_screens_shader_puts_the_image_in_its_box(void) {
    txe_context *ctx = test_small_gpu();
    txe_dmabuf screen = {TXE_LAYOUT_BGRX, 9, 5,
                         .planes = {{buffer_of(picture_black(40, 5, 1)), 0, 40}}};
    picture noise = picture_noise(&(txe_random){3}, 5, 5, 3), wanted = picture_black(9, 5, 3);
    for (int y = 0; y < 5; y++)
        memcpy(picture_at(wanted, 2, y), picture_at(noise, 0, y), 15);
    txe_shared *shared;
    txe_image *image = picture_upload(ctx, noise);
    CHECK_OK(ctx, txe_shared_import(&shared, ctx, &screen));
    CHECK_OK(ctx,
             txe_shared_draw(shared, &(txe_pass){.shader = &txe_shader_letterbox,
                                                 .inputs = {{"src", image}},
                                                 .uniforms = {TXE_UNIFORM("box", 2, 0, 0.2F, 0.2F)},
                                                 .linear = 1}));
    CHECK_OK(ctx, txe_shared_read(image, shared, false));
    CHECK_PICTURE(picture_download(image), wanted, 1);
    txe_shared_destroy(shared);
    close(screen.planes[0].fd);
}

TEST_CASES(CASE(planes_are_read_from_their_offsets), CASE(a_result_is_written_into_the_buffer),
           CASE(a_wrong_description_is_refused),
           CASE(the_screens_shader_puts_the_image_in_its_box));
