/* The camera against the kernel's vivid driver. */
#include "tests/vm/devices.h"

#include <poll.h>
#include <unistd.h>

static const char *const paths[] = {SINGLE_PLANAR, MULTI_PLANAR};

/* A failed case leaves it open, and the next closes it. */
static txe_camera *camera;

static txe_camera_opts small(const char *format) {
    txe_camera_opts opts = txe_camera_defaults();
    opts.width = 320;
    opts.height = 180;
    opts.format = format;
    return opts;
}

static void close_camera(void) {
    txe_camera_close(camera);
    camera = nullptr;
}

static void open_camera(txe_context *ctx, const char *path, txe_camera_opts opts) {
    close_camera();
    vivid_set(path, "osd_text_mode", 2);
    CHECK_OK(ctx, txe_camera_open(&camera, ctx, path, &opts));
}

static picture read_picture(txe_context *ctx) {
    txe_image *frame = test_image(ctx);
    CHECK_OK(ctx, txe_camera_read(frame, camera, PATIENCE_MS));
    return picture_download(frame);
}

/* vivid's first pattern, the 75% colour bars. */
static void check_bars(picture got, double tolerance) {
    static const int bars[8][3] = {{191, 191, 191}, {191, 191, 0}, {0, 191, 191}, {0, 191, 0},
                                   {191, 0, 191},   {191, 0, 0},   {0, 0, 191},   {0, 0, 0}};
    for (int bar = 0; bar < 8; bar++) {
        const int *rgb = bars[bar];
        double luma = 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2];
        for (int y = 0; y < got.height; y += got.height - 1) {
            const uint8_t *pixel = picture_at(got, got.width * (2 * bar + 1) / 16, y);
            for (int i = 0; i < got.channels; i++)
                CHECK_THAT(fabs(pixel[i] - (got.channels == 1 ? luma : rgb[i])) <= tolerance,
                           "bar %d has %d in channel %d of row %d", bar, pixel[i], i, y);
        }
    }
}

static void check_format(const char *path, const char *format, bool grey) {
    test_trying("%s on %s%s", format, path, grey ? ", grey" : "");
    txe_camera_opts opts = small(format);
    opts.grey = grey;
    opts.stride = 1536;
    open_camera(copying_gpu(), path, opts);
    CHECK(strcmp(txe_camera_query(camera).format, format) == 0);
    CHECK(txe_camera_query(camera).stride == 1536);
    picture copied = read_picture(copying_gpu());
    CHECK(!txe_camera_query(camera).zero_copy);
    CHECK(copied.channels == (grey ? 1 : 3));
    check_bars(copied, 3);

    open_camera(sharing_gpu(), path, opts);
    picture shared = read_picture(sharing_gpu());
    CHECK(txe_camera_query(camera).zero_copy);
    CHECK_PICTURE(shared, copied, 0);
}

static void each_format_has_the_right_colours_copied_and_shared(void) {
    static const char *const formats[] = {"yuyv",  "uyvy",  "nv12",   "nv21", "yuv420", "YV12",
                                          "rgb24", "bgr24", "xrgb32", "bgrx", "yuv422", "BA24"};
    static const char *const in_blocks[] = {"yuyv", "NM12", "NM21", "YM12", "YM21", "yuv444"};
    for (int i = 0; i < TXE_COUNT(formats); i++)
        check_format(SINGLE_PLANAR, formats[i], false);
    for (int i = 0; i < TXE_COUNT(in_blocks); i++)
        check_format(MULTI_PLANAR, in_blocks[i], false);
    check_format(SINGLE_PLANAR, "yuyv", true);
    check_format(MULTI_PLANAR, "NM12", true);
}

static void grey_frames_span_the_full_range(void) {
    for (int shared = 0; shared < 2; shared++) {
        txe_context *ctx = shared ? sharing_gpu() : copying_gpu();
        open_camera(ctx, SINGLE_PLANAR, small("grey"));
        picture got = read_picture(ctx);
        CHECK(got.channels == 1 && txe_camera_query(camera).zero_copy == shared);
        CHECK(*picture_at(got, 20, 90) >= 190 && *picture_at(got, 20, 90) <= 192 &&
              *picture_at(got, 300, 90) == 0);
    }
}

static void other_formats_go_through_libv4lconvert(void) {
    static const char *const formats[] = {"YVYU", "NV16", "GRBG", "RGBP"};
    for (int i = 0; i < TXE_COUNT(formats); i++) {
        test_trying("%s", formats[i]);
        open_camera(copying_gpu(), SINGLE_PLANAR, small(formats[i]));
        check_bars(read_picture(copying_gpu()), 8);
    }
}

static void the_reported_matrix_and_range_are_used(void) {
    txe_context *ctx = copying_gpu();
    for (int i = 0; i < 4; i++) {
        bool bt709 = i & 1, full = i & 2;
        test_trying("709: %d, full: %d", bt709, full);
        close_camera();
        vivid_set(SINGLE_PLANAR, "y_cbcr_encoding", bt709 ? 2 : 1);
        vivid_set(SINGLE_PLANAR, "quantization", full ? 1 : 2);
        open_camera(ctx, SINGLE_PLANAR, small("yuyv"));
        txe_camera_info info = txe_camera_query(camera);
        CHECK((info.matrix == TXE_YUV_BT709) == bt709 && (info.range == TXE_RANGE_FULL) == full);
        check_bars(read_picture(ctx), 3);
    }
    close_camera();
    vivid_set(SINGLE_PLANAR, "quantization", 2);
    open_camera(ctx, SINGLE_PLANAR, small("rgb24"));
    check_bars(read_picture(ctx), 3);
    vivid_set(SINGLE_PLANAR, "y_cbcr_encoding", 0);
    vivid_set(SINGLE_PLANAR, "quantization", 0);
}

static void the_reply_is_trusted(void) {
    txe_context *ctx = copying_gpu();
    for (int i = 0; i < TXE_COUNT(paths); i++) {
        txe_camera_opts opts = txe_camera_defaults();
        opts.width = 648;
        opts.height = 471;
        open_camera(ctx, paths[i], opts);
        txe_camera_info info = txe_camera_query(camera);
        CHECK_THAT(info.width == 640 && info.height == 480 && info.fps == 25, "%dx%d at %g",
                   info.width, info.height, info.fps);
        picture got = read_picture(ctx);
        CHECK(got.width == 640 && got.height == 480);
    }
}

static void a_slow_reader_gets_the_newest_frame(void) {
    for (int shared = 0; shared < 2; shared++) {
        txe_context *ctx = shared ? sharing_gpu() : copying_gpu();
        open_camera(ctx, SINGLE_PLANAR, small("yuyv"));
        read_picture(ctx);
        txe_frame_info first = txe_camera_frame(camera);
        sleep(2);
        CHECK(poll(&(struct pollfd){txe_camera_fd(camera), POLLIN, 0}, 1, 0) == 1);
        CHECK_OK(ctx, txe_camera_read(test_image(ctx), camera, 0));
        /* The driver's own queue would hold nothing later than the fifth frame. */
        txe_frame_info second = txe_camera_frame(camera);
        CHECK(second.sequence > first.sequence + 20 && second.time > first.time + 1);
        /* vivid stamps the moment at which a real frame would have ended. */
        CHECK(second.time < txe_seconds() + 0.1 && second.dropped == second.sequence - 1);
    }
}

static void a_shared_frame_outlives_its_buffer(void) {
    txe_context *ctx = sharing_gpu();
    open_camera(ctx, SINGLE_PLANAR, small("grey"));
    txe_image *kept = test_image(ctx), *later = test_image(ctx);
    CHECK_OK(ctx, txe_camera_read(kept, camera, PATIENCE_MS));
    picture before = picture_download(kept);
    CHECK_OK(ctx, txe_camera_set_control(camera, "horizontal_flip", "1"));
    for (int i = 0; i < 12; i++)
        CHECK_OK(ctx, txe_camera_read(later, camera, PATIENCE_MS));
    txe_counters steady = txe_context_counters(ctx);
    for (int i = 0; i < 12; i++)
        CHECK_OK(ctx, txe_camera_read(later, camera, PATIENCE_MS));
    CHECK(txe_context_counters(ctx).textures_created == steady.textures_created);
    CHECK_OK(ctx, txe_camera_set_control(camera, "horizontal_flip", "0"));
    CHECK(*picture_at(picture_download(later), 20, 90) == 0);
    close_camera();
    CHECK_PICTURE(picture_download(kept), before, 0);
}

static txe_status read_until_failure(txe_context *ctx, int timeout_ms) {
    txe_image *frame = test_image(ctx);
    txe_status status = TXE_OK;
    for (int i = 0; i < 50 && status == TXE_OK; i++)
        status = txe_camera_read(frame, camera, timeout_ms);
    return status;
}

static void lost_and_damaged_frames_are_counted(void) {
    txe_context *ctx = copying_gpu();
    txe_camera_opts opts = small("yuyv");
    opts.keep = TXE_KEEP_EVERY;
    open_camera(ctx, SINGLE_PLANAR, opts);
    vivid_set(SINGLE_PLANAR, "inject_v4l2_buf_flag_error", 1);
    for (int i = 0; i < 12; i++)
        check_bars(read_picture(ctx), 3);
    txe_frame_info before = txe_camera_frame(camera);
    CHECK(before.dropped >= 1 && before.sequence == 11 + before.dropped);

    vivid_set(SINGLE_PLANAR, "percentage_of_dropped_buffers", 100);
    CHECK_FAILS(ctx, read_until_failure(ctx, 400), TXE_ERR_TIMEOUT, "no frame came");
    vivid_set(SINGLE_PLANAR, "percentage_of_dropped_buffers", 0);
    check_bars(read_picture(ctx), 3);
    CHECK(txe_camera_frame(camera).dropped > before.dropped + 5);
}

static void a_failed_start_leaves_nothing_behind(void) {
    static const char *const faults[][2] = {{"inject_vidioc_reqbufs_error", "get buffers"},
                                            {"inject_vidioc_qbuf_error", "give buffers"},
                                            {"inject_vidioc_streamon_error", "start"}};
    txe_context *ctx = copying_gpu();
    close_camera();
    int descriptors = count_descriptors();
    for (int i = 0; i < TXE_COUNT(faults) * 2; i++) {
        vivid_set(paths[i % 2], faults[i / 2][0], 1);
        CHECK_FAILS(ctx, txe_camera_open(&camera, ctx, paths[i % 2], nullptr), TXE_ERR_IO,
                    faults[i / 2][1]);
        CHECK(!camera && count_descriptors() == descriptors);
    }
}

static void a_broken_stream_is_reported_and_reopens(void) {
    static const char *const faults[][2] = {{"inject_fatal_streaming_error", "stopped streaming"},
                                            {"inject_vidioc_qbuf_error", "stopped streaming"},
                                            {"disconnect", "unplugged"}};
    for (int i = 0; i < TXE_COUNT(faults) * 2; i++) {
        test_trying("%s, round %d", faults[i / 2][0], i);
        txe_context *ctx = i % 2 ? sharing_gpu() : copying_gpu();
        close_camera();
        int descriptors = count_descriptors();
        open_camera(ctx, paths[i % 2], small("yuyv"));
        read_picture(ctx);
        uint64_t sequence = txe_camera_frame(camera).sequence;
        vivid_set(paths[i % 2], faults[i / 2][0], 1);
        CHECK_FAILS(ctx, read_until_failure(ctx, PATIENCE_MS), TXE_ERR_DISCONNECTED,
                    faults[i / 2][1]);
        CHECK(txe_camera_fd(camera) == -1 && count_descriptors() == descriptors);
        CHECK_OK(ctx, txe_camera_reopen(camera));
        check_bars(read_picture(ctx), 3);
        CHECK(txe_camera_frame(camera).sequence > sequence);
    }
}

static void a_busy_or_forbidden_camera_says_so(void) {
    txe_context *ctx = copying_gpu();
    txe_camera *second;
    open_camera(ctx, SINGLE_PLANAR, small("yuyv"));
    CHECK_FAILS(ctx, txe_camera_open(&second, ctx, SINGLE_PLANAR, nullptr), TXE_ERR_BUSY, "busy");
    check_bars(read_picture(ctx), 3);

    CHECK(seteuid(65534) == 0);
    txe_status status = txe_camera_open(&second, ctx, MULTI_PLANAR, nullptr);
    CHECK(seteuid(0) == 0);
    CHECK_FAILS(ctx, status, TXE_ERR_PERMISSION, "'video' group");
}

static void controls_are_set_by_name(void) {
    txe_context *ctx = copying_gpu();
    int64_t value;
    open_camera(ctx, SINGLE_PLANAR, small("yuyv"));
    CHECK_OK(ctx, txe_camera_set_control(camera, "gain", "77"));
    CHECK_OK(ctx, txe_camera_get_control(&value, camera, "gain"));
    CHECK(value == 77);
    CHECK_OK(ctx, txe_camera_set_control(camera, "gain", "auto"));
    CHECK_OK(ctx, txe_camera_get_control(&value, camera, "gain_automatic"));
    CHECK(value == 1);
    CHECK_OK(ctx, txe_camera_set_control(camera, "integer_64_bits", "-5000000000"));
    CHECK_OK(ctx, txe_camera_get_control(&value, camera, "Integer 64 Bits"));
    CHECK(value == -5'000'000'000);
    CHECK_OK(ctx, txe_camera_set_control(camera, "menu", "menu item 3"));
    CHECK_FAILS(ctx, txe_camera_set_control(camera, "menu", "2"), TXE_ERR_ARGUMENT, "menu_item_1");
    CHECK_FAILS(ctx, txe_camera_set_control(camera, "brightness", "256"), TXE_ERR_ARGUMENT,
                "from 0 to 255");
    close_camera();
}

TEST_CASES(CASE(each_format_has_the_right_colours_copied_and_shared),
           CASE(grey_frames_span_the_full_range), CASE(other_formats_go_through_libv4lconvert),
           CASE(the_reported_matrix_and_range_are_used), CASE(the_reply_is_trusted),
           CASE(a_slow_reader_gets_the_newest_frame), CASE(a_shared_frame_outlives_its_buffer),
           CASE(lost_and_damaged_frames_are_counted), CASE(a_failed_start_leaves_nothing_behind),
           CASE(a_broken_stream_is_reported_and_reopens), CASE(a_busy_or_forbidden_camera_says_so),
           CASE(controls_are_set_by_name));
