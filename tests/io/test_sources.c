#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <texeleye/camera.h>
#include <texeleye/io.h>

#include "tests/io/files.h"
#include "tests/support/picture.h"

enum {
    PATIENCE_MS = 20000
};

typedef struct {
    txe_context *gpu;
    txe_camera *camera;
    txe_image *frame;
    int writer;
} fifo;

static fifo fifo_open(txe_camera_opts opts) {
    const char *path = test_temp_path("fifo");
    fifo pipe = {.gpu = test_gpu(), .frame = test_image(test_gpu())};
    unlink(path);
    CHECK(mkfifo(path, 0600) == 0);
    CHECK_OK(pipe.gpu, txe_camera_open(&pipe.camera, pipe.gpu, path, &opts));
    CHECK(txe_camera_read(pipe.frame, pipe.camera, 1) == TXE_ERR_TIMEOUT);
    pipe.writer = open(path, O_WRONLY);
    return pipe;
}

static void fifo_send(fifo pipe, const void *bytes, size_t size) {
    CHECK(write(pipe.writer, bytes, size) == (ssize_t)size);
}

static int first_pixel(fifo pipe) {
    CHECK_OK(pipe.gpu, txe_camera_read(pipe.frame, pipe.camera, PATIENCE_MS));
    return picture_download(pipe.frame).bytes[0];
}

static bool polls_readable(fifo pipe, int timeout_ms) {
    return poll(&(struct pollfd){txe_camera_fd(pipe.camera), POLLIN, 0}, 1, timeout_ms) == 1;
}

static void a_pipe_gives_only_whole_frames(void) {
    fifo pipe = fifo_open(txe_camera_defaults());
    fifo_send(pipe, BYTES("YUV4MPEG2 W2 H2 F25:2 Cmono\nFRAME\nabc"));
    CHECK(!polls_readable(pipe, 30));
    CHECK(txe_camera_read(pipe.frame, pipe.camera, 10) == TXE_ERR_TIMEOUT);
    fifo_send(pipe, BYTES("d"));
    CHECK(polls_readable(pipe, PATIENCE_MS) && first_pixel(pipe) == 'a');
    CHECK(!polls_readable(pipe, 0) && txe_camera_query(pipe.camera).fps == 12.5);
    fifo_send(pipe, BYTES("FRAME Ip\nefghFRAME\nijklFRAME\nm"));
    close(pipe.writer);
    CHECK(first_pixel(pipe) == 'e');
    CHECK(first_pixel(pipe) == 'i');
    for (int i = 0; i < 2; i++)
        CHECK_FAILS(pipe.gpu, txe_camera_read(pipe.frame, pipe.camera, PATIENCE_MS), TXE_ERR_DATA,
                    "frame 3 has 1 of 4 bytes");
    txe_camera_close(pipe.camera);
}

/* The frames are larger than the pipe, so the writer gets on only because it is drained. */
static void a_live_pipe_gives_its_newest_frame(void) {
    txe_camera_opts opts = txe_camera_defaults();
    opts.width = 1500;
    opts.height = 1000;
    opts.format = "grey";
    opts.keep = TXE_KEEP_NEWEST;
    fifo pipe = fifo_open(opts);
    size_t size = (size_t)opts.width * opts.height;
    uint8_t *pixels = test_alloc(size);
    double start = txe_seconds();
    for (int i = 0; i < 10; i++) {
        pixels[0] = i;
        fifo_send(pipe, pixels, size);
    }
    fifo_send(pipe, pixels, size - 1);
    CHECK(first_pixel(pipe) == 9);
    txe_frame_info info = txe_camera_frame(pipe.camera);
    CHECK(info.sequence == 9 && info.dropped == 9 && info.time > start &&
          info.time < txe_seconds());
    CHECK(txe_camera_read(pipe.frame, pipe.camera, 20) == TXE_ERR_TIMEOUT);
    txe_camera_close(pipe.camera);
    close(pipe.writer);
}

static void a_live_pipe_passes_over_a_damaged_jpeg(void) {
    const char *path = test_temp_path("frame.jpg");
    txe_context *gpu = test_gpu();
    picture noise = picture_noise(&(txe_random){1}, 32, 32, 1);
    CHECK_OK(gpu, txe_image_save(path, picture_upload(gpu, noise)));
    size_t size;
    const char *jpeg = file_read(path, &size);
    txe_camera_opts opts = txe_camera_defaults();
    opts.keep = TXE_KEEP_NEWEST;
    fifo pipe = fifo_open(opts);
    fifo_send(pipe, jpeg, size / 2);
    fifo_send(pipe, jpeg, 3);
    CHECK(polls_readable(pipe, PATIENCE_MS));
    CHECK(txe_camera_read(pipe.frame, pipe.camera, 20) == TXE_ERR_TIMEOUT);
    fifo_send(pipe, jpeg + 3, size - 3);
    CHECK_OK(gpu, txe_camera_read(pipe.frame, pipe.camera, PATIENCE_MS));
    CHECK_PICTURE(picture_download(pipe.frame), noise, 10);
    CHECK(txe_camera_frame(pipe.camera).dropped == 1);
    close(pipe.writer);
    CHECK(txe_camera_read(pipe.frame, pipe.camera, PATIENCE_MS) == TXE_END);
    txe_camera_close(pipe.camera);
}

static picture scene_frame(txe_context *gpu, int width, int height, int number) {
    txe_camera_opts opts = txe_camera_defaults();
    opts.width = width;
    opts.height = height;
    txe_camera *camera;
    txe_image *frame = test_image(gpu);
    CHECK_OK(gpu, txe_camera_open(&camera, gpu, "test:", &opts));
    for (int i = 0; i <= number; i++)
        CHECK_OK(gpu, txe_camera_read(frame, camera, 0));
    txe_camera_close(camera);
    return picture_download(frame);
}

static void the_scene_has_a_line_and_a_ball_and_moves(void) {
    picture first = scene_frame(test_gpu(), 160, 120, 0);
    CHECK_PICTURE(scene_frame(test_gpu(), 160, 120, 0), first, 0);
    CHECK_PICTURE(scene_frame(test_small_gpu(), 160, 120, 0), first, 1);
    CHECK_PICTURE(scene_frame(test_gpu_with(0, 64), 160, 120, 0), first, 1);
    CHECK(memcmp(scene_frame(test_gpu(), 160, 120, 1).bytes, first.bytes, (size_t)160 * 120 * 3));
    for (int number = 0; number < 180; number += 36) {
        picture frame = scene_frame(test_gpu(), 160, 120, number);
        int orange = 0, dark_at_bottom = 0;
        for (int i = 0; i < 160 * 120; i++) {
            const uint8_t *rgb = picture_at(frame, i % 160, i / 160);
            orange += rgb[0] > 150 && rgb[2] < 70;
            dark_at_bottom += i / 160 == 119 && rgb[1] < 50;
        }
        CHECK_THAT(orange > 250 && orange < 500 && dark_at_bottom > 8 && dark_at_bottom < 20,
                   "frame %d has %d orange and %d dark", number, orange, dark_at_bottom);
    }
}

TEST_CASES(CASE(a_pipe_gives_only_whole_frames), CASE(a_live_pipe_gives_its_newest_frame),
           CASE(a_live_pipe_passes_over_a_damaged_jpeg),
           CASE(the_scene_has_a_line_and_a_ball_and_moves));
