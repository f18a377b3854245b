/* Faults and oddities of real cameras, played by a mock driver. */
#include "tests/camera/mock.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>

#include <texeleye/camera.h>
#include <texeleye/io.h>

/* A failed case leaves the camera open, and the next closes it. */
static txe_camera *camera;
static txe_camera_opts opts;

static txe_context *begin(void) {
    txe_camera_close(camera);
    camera = nullptr;
    opts = txe_camera_defaults();
    mock_reset();
    return test_gpu();
}

static txe_status open_mock(void) {
    return txe_camera_open(&camera, test_gpu(), MOCK_PATH, &opts);
}

static mock_frame flat(int level, size_t size) {
    return (mock_frame){memset(test_alloc(size), level, size), .size = size};
}

static void send_grey(int level) {
    mock_send(flat(level, 128));
}

static picture read_picture(void) {
    txe_image *frame = test_image(test_gpu());
    CHECK_OK(test_gpu(), txe_camera_read(frame, camera, 5000));
    return picture_download(frame);
}

static txe_status read_now(void) {
    return txe_camera_read(test_image(test_gpu()), camera, 0);
}

static bool is_readable(int timeout_ms) {
    return poll(&(struct pollfd){txe_camera_fd(camera), POLLIN, 0}, 1, timeout_ms) == 1;
}

static void note_device(void *text, const txe_camera_device *device) {
    snprintf(text, 2048, "%s %s, %d modes, %d controls, %s", device->path, device->name,
             device->mode_count, device->control_count, device->problem ? device->problem : "good");
}

static const char *listed(void) {
    char *text = test_alloc(2048);
    CHECK_OK(test_gpu(), txe_camera_list(test_gpu(), note_device, text));
    return text;
}

static void a_metadata_node_is_no_camera(void) {
    txe_context *ctx = begin();
    CHECK(strcmp(listed(), MOCK_PATH " Webcam, 1 modes, 2 controls, good") == 0);
    mock.abilities = V4L2_CAP_META_CAPTURE | V4L2_CAP_STREAMING;
    CHECK_FAILS(ctx, open_mock(), TXE_ERR_UNSUPPORTED, "metadata node");
    CHECK(!camera && !*listed());
    mock.number = -1;
    CHECK_FAILS(ctx, open_mock(), TXE_ERR_DISCONNECTED, "no camera at " MOCK_PATH);
}

static void the_pis_raw_receiver_points_to_libcamera(void) {
    txe_context *ctx = begin();
    mock.driver = "unicam";
    mock.abilities |= V4L2_CAP_IO_MC;
    CHECK_FAILS(ctx, open_mock(), TXE_ERR_UNSUPPORTED, "libcamera: rpicam-vid");
    CHECK(strstr(listed(), "rpicam-vid"));
    mock.abilities &= ~V4L2_CAP_IO_MC;
    CHECK_OK(ctx, open_mock());
    CHECK_FAILS(ctx, read_now(), TXE_ERR_TIMEOUT, "rpicam-vid");
}

static void a_full_usb_bus_is_named(void) {
    txe_context *ctx = begin();
    mock.streamon_errno = ENOSPC;
    CHECK_FAILS(ctx, open_mock(), TXE_ERR_LIMIT, "USB bandwidth");
    CHECK(strstr(txe_message(ctx), "smaller size") && strstr(txe_message(ctx), "mjpeg"));
}

static void a_slow_reader_gets_the_newest_frame_once(void) {
    txe_context *ctx = begin();
    CHECK_OK(ctx, open_mock());
    CHECK(!is_readable(0));
    for (int second = 0; second < 2; second++) {
        for (int i = 1; i <= 30; i++)
            send_grey(30 * second + i);
        CHECK(is_readable(5000));
        CHECK(read_picture().bytes[0] == 30 * second + 30);
        CHECK(!is_readable(0));
        CHECK_FAILS(ctx, read_now(), TXE_ERR_TIMEOUT, "no frame");
    }
    txe_frame_info frame = txe_camera_frame(camera);
    CHECK(frame.sequence == 59 && frame.dropped == 58);
    CHECK(frame.time <= txe_seconds() && frame.time > txe_seconds() - 600);
}

static void every_frame_can_be_kept(void) {
    txe_context *ctx = begin();
    opts.keep = TXE_KEEP_EVERY;
    mock.never_counts = true;
    CHECK_OK(ctx, open_mock());
    for (int i = 0; i < 3; i++)
        send_grey(i);
    for (uint64_t i = 0; i < 3; i++) {
        CHECK(is_readable(0) && read_picture().bytes[0] == i);
        CHECK(txe_camera_frame(camera).sequence == i && txe_camera_frame(camera).dropped == 0);
    }
}

static void damaged_and_short_frames_are_dropped(void) {
    for (txe_keep keep = TXE_KEEP_NEWEST; keep <= TXE_KEEP_EVERY; keep++) {
        txe_context *ctx = begin();
        opts.keep = keep;
        mock.modes[0] = (mock_mode){V4L2_PIX_FMT_YUYV, 640, 480, 30, 2};
        CHECK_OK(ctx, open_mock());
        mock_frame flagged = flat(1, 614400), empty = {"", .flags = V4L2_BUF_FLAG_ERROR};
        flagged.flags = V4L2_BUF_FLAG_ERROR;
        const mock_frame bad[] = {empty, flagged, flat(1, 65536), flat(1, 614399)};
        for (int i = 0; i < TXE_COUNT(bad); i++) {
            mock_send(bad[i]);
            CHECK_FAILS(ctx, read_now(), TXE_ERR_TIMEOUT, "damaged or short");
            CHECK(mock_empty_buffers() == 4);
        }
        mock_send(flat(128, 614400));
        mock_send(flagged);
        CHECK(read_picture().bytes[0] == 130 && txe_camera_frame(camera).dropped == 4);
    }
}

static volatile sig_atomic_t alarms;

static void count_alarm(int number) {
    alarms += number == SIGALRM;
}

static void signals_neither_end_nor_stall_a_wait(void) {
    txe_context *ctx = begin();
    mock.interrupts = true;
    CHECK_OK(ctx, open_mock());
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = count_alarm}, nullptr);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 2000}, {0, 2000}}, nullptr);
    double start = txe_seconds();
    txe_status status = txe_camera_read(test_image(ctx), camera, 100);
    setitimer(ITIMER_REAL, &(struct itimerval){}, nullptr);
    CHECK(status == TXE_ERR_TIMEOUT && alarms > 0 && txe_seconds() - start >= 0.1);
    send_grey(9);
    CHECK(read_picture().bytes[0] == 9);
}

static void an_unplugged_camera_is_found_again_with_its_controls(void) {
    txe_context *ctx = begin();
    CHECK_OK(ctx, open_mock());
    CHECK_OK(ctx, txe_camera_set_control(camera, "exposure", "150"));
    send_grey(1);
    read_picture();
    send_grey(2);
    CHECK(is_readable(5000));
    mock_unplug();
    CHECK_FAILS(ctx, read_now(), TXE_ERR_DISCONNECTED, "unplugged");
    CHECK_FAILS(ctx, read_now(), TXE_ERR_DISCONNECTED, "gone");
    CHECK_FAILS(ctx, txe_camera_set_control(camera, "exposure", "9"), TXE_ERR_DISCONNECTED, "gone");
    CHECK_FAILS(ctx, txe_camera_reopen(camera), TXE_ERR_DISCONNECTED, "no camera");

    mock_reset();
    mock.card = "Another";
    CHECK_FAILS(ctx, txe_camera_reopen(camera), TXE_ERR_DISCONNECTED, "is now 'Another'");
    mock_reset();
    mock.number = 9;
    mock.bus = "usb-2";
    CHECK_FAILS(ctx, txe_camera_reopen(camera), TXE_ERR_DISCONNECTED, "no camera");
    mock.bus = "usb-1";
    CHECK_OK(ctx, txe_camera_reopen(camera));
    CHECK(mock.exposure == 150 && mock.exposure_mode == V4L2_EXPOSURE_MANUAL);
    send_grey(3);
    CHECK(read_picture().bytes[0] == 3);
    CHECK(txe_camera_frame(camera).sequence == 2 && txe_camera_frame(camera).dropped == 1);
}

static void controls_are_checked_and_switch_their_modes(void) {
    static const char *const wrong[] = {"2", "2048", "1.5", "nan", "1e30", "bright", ""};
    txe_context *ctx = begin();
    int64_t value;
    CHECK_OK(ctx, open_mock());
    for (int i = 0; i < TXE_COUNT(wrong); i++)
        CHECK_FAILS(ctx, txe_camera_set_control(camera, "exposure", wrong[i]), TXE_ERR_ARGUMENT,
                    "from 3 to 2047");
    CHECK(mock.exposure_mode == V4L2_EXPOSURE_APERTURE_PRIORITY);
    CHECK_FAILS(ctx, txe_camera_set_control(camera, "focus", "1"), TXE_ERR_ARGUMENT,
                "it has auto_exposure, exposure_time_absolute");
    CHECK_OK(ctx, txe_camera_set_control(camera, "Exposure", "20"));
    CHECK_OK(ctx, txe_camera_get_control(&value, camera, "exposure_time_absolute"));
    CHECK(value == 20 && mock.exposure_mode == V4L2_EXPOSURE_MANUAL);
    CHECK_OK(ctx, txe_camera_set_control(camera, "exposure", "auto"));
    CHECK(mock.exposure_mode == V4L2_EXPOSURE_APERTURE_PRIORITY);
}

static void check_choice(int width, double fps, bool grey, const char *wanted) {
    static const mock_mode modes[] = {
        {V4L2_PIX_FMT_H264, 1280, 400, 60, 0},  {V4L2_PIX_FMT_MJPEG, 640, 360, 30, 0},
        {V4L2_PIX_FMT_MJPEG, 1280, 400, 30, 0}, {V4L2_PIX_FMT_GREY, 640, 360, 30, 1},
        {V4L2_PIX_FMT_YUYV, 640, 360, 30, 2},   {V4L2_PIX_FMT_YUYV, 1280, 400, 10, 2},
    };
    txe_context *ctx = begin();
    memcpy(mock.modes, modes, sizeof modes);
    opts = (txe_camera_opts){width, width == 640 ? 360 : 400, .fps = fps, .grey = grey};
    CHECK_OK(ctx, open_mock());
    txe_camera_info info = txe_camera_query(camera);
    CHECK_THAT(strcmp(info.format, wanted) == 0 && info.width == width, "%s, not %s", info.format,
               wanted);
}

static void the_cheapest_format_that_keeps_the_rate_is_picked(void) {
    check_choice(640, 0, false, "yuyv");
    check_choice(640, 0, true, "grey");
    check_choice(1280, 0, false, "mjpeg");
    check_choice(1280, 10, false, "yuyv");
    txe_context *ctx = begin();
    opts.format = "nv12";
    CHECK_FAILS(ctx, open_mock(), TXE_ERR_UNSUPPORTED, "no format 'nv12'; it has grey");
}

static void the_reply_sets_the_format_and_the_black_level(void) {
    for (int jpeg = 0; jpeg < 2; jpeg++) {
        txe_context *ctx = begin();
        opts.format = "grey";
        mock.modes[1] = (mock_mode){V4L2_PIX_FMT_UYVY, 2, 1, 30, 2};
        mock.forced_fourcc = V4L2_PIX_FMT_UYVY;
        mock.colorspace = jpeg ? V4L2_COLORSPACE_JPEG : V4L2_COLORSPACE_SRGB;
        CHECK_OK(ctx, open_mock());
        mock_send((mock_frame){(uint8_t[]){128, 16, 128, 235}, .size = 4});
        picture got = read_picture();
        CHECK(got.width == 2 && got.channels == 3);
        CHECK(got.bytes[0] == (jpeg ? 16 : 0) && got.bytes[3] == (jpeg ? 235 : 255));
    }
}

static void data_starts_at_its_offset(void) {
    txe_context *ctx = begin();
    mock.abilities = V4L2_CAP_VIDEO_CAPTURE_MPLANE | V4L2_CAP_STREAMING;
    CHECK_OK(ctx, open_mock());
    picture noise = picture_noise(&(txe_random){1}, 16, 8, 1);
    mock_send((mock_frame){noise.bytes, 128, .offset = 64});
    CHECK_PICTURE(read_picture(), noise, 0);
}

/* Our encoder uses the standard tables, so the picture is the same without them. */
static mock_frame jpeg_without_tables(const char *path) {
    uint8_t *bytes = test_alloc(1 << 16);
    FILE *file = fopen(path, "rb");
    CHECK(file);
    size_t size = fread(bytes, 1, 1 << 16, file), whole = size;
    fclose(file);
    for (size_t at = 2; bytes[at + 1] != 0xda;) {
        size_t length = 2 + (bytes[at + 2] << 8 | bytes[at + 3]);
        if (bytes[at + 1] == 0xc4)
            memmove(bytes + at, bytes + at + length, (size -= length) - at);
        else
            at += length;
    }
    CHECK(size < whole);
    memset(bytes + size, 0, whole - size);
    return (mock_frame){bytes, .size = size};
}

static void mjpeg_needs_no_tables_and_cut_frames_are_dropped(void) {
    txe_context *ctx = begin();
    const char *path = test_temp_path("frame.jpg");
    txe_image *image = picture_upload(ctx, picture_noise(&(txe_random){1}, 64, 48, 3));
    CHECK_OK(ctx, txe_gaussian(image, image, nullptr));
    CHECK_OK(ctx, txe_image_save(path, image));
    CHECK_OK(ctx, txe_image_load(image, path));
    mock_frame frame = jpeg_without_tables(path), cut = frame;
    cut.size -= 200;
    frame.size += 100;
    mock.modes[0] = (mock_mode){V4L2_PIX_FMT_MJPEG, 64, 48, 30, 0};
    CHECK_OK(ctx, open_mock());
    mock_send(cut);
    CHECK_FAILS(ctx, read_now(), TXE_ERR_TIMEOUT, "damaged");
    mock_send(frame);
    CHECK_PICTURE(read_picture(), picture_download(image), 0);
    CHECK(txe_camera_frame(camera).dropped == 1);
}

static void other_formats_go_through_libv4lconvert(void) {
    txe_context *ctx = begin();
    mock.modes[0] = (mock_mode){V4L2_PIX_FMT_YVYU, 16, 8, 30, 2};
    CHECK_OK(ctx, open_mock());
    uint8_t red[256];
    for (int i = 0; i < 256; i++)
        red[i] = (uint8_t[]){81, 240, 81, 90}[i % 4];
    mock_send((mock_frame){red, .size = sizeof red});
    picture got = read_picture();
    CHECK(got.bytes[0] >= 254 && got.bytes[1] <= 1 && got.bytes[2] <= 1);

    begin();
    mock.modes[0] = (mock_mode){V4L2_PIX_FMT_H264, 16, 8, 30, 0};
    CHECK_OK(ctx, open_mock());
    send_grey(0);
    CHECK_FAILS(ctx, read_now(), TXE_ERR_UNSUPPORTED, "sends H264");
    begin();
}

TEST_CASES(CASE(a_metadata_node_is_no_camera), CASE(the_pis_raw_receiver_points_to_libcamera),
           CASE(a_full_usb_bus_is_named), CASE(a_slow_reader_gets_the_newest_frame_once),
           CASE(every_frame_can_be_kept), CASE(damaged_and_short_frames_are_dropped),
           CASE(signals_neither_end_nor_stall_a_wait),
           CASE(an_unplugged_camera_is_found_again_with_its_controls),
           CASE(controls_are_checked_and_switch_their_modes),
           CASE(the_cheapest_format_that_keeps_the_rate_is_picked),
           CASE(the_reply_sets_the_format_and_the_black_level), CASE(data_starts_at_its_offset),
           CASE(mjpeg_needs_no_tables_and_cut_frames_are_dropped),
           CASE(other_formats_go_through_libv4lconvert));
