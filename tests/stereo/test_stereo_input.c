/* Pairing two cameras, and splitting one. */
#include "camera/source.h"
#include "tests/stereo/scene.h"

/* A camera named "SECONDS", at which its first frame is taken. It runs at 25 fps, loses every
 * fifth frame if it starts late, and then stops delivering. */
enum {
    FRAMES = 40
};

static txe_status open_mock(txe_source *source) {
    source->info = (txe_camera_info){.live = true, .fps = 25};
    source->frame.time = -1;
    return TXE_OK;
}

static void close_mock(txe_source *) {
}

static txe_status read_mock(txe_image *dst, txe_source *source, [[maybe_unused]] int timeout_ms) {
    double start = strtod(source->name, nullptr);
    uint64_t next = source->frame.time < 0 ? 0 : source->frame.sequence + 1;
    next += start > 0 && next % 5 == 4;
    if (next >= FRAMES)
        return TXE_ERR_TIMEOUT;
    source->frame = (txe_frame_info){.time = start + (double)next / 25, .sequence = next};
    uint8_t centiseconds = (uint8_t)lround(100 * source->frame.time);
    txe_view view = txe_view_of(&centiseconds, TXE_LAYOUT_GREY, 1, 1, 0);
    return txe_upload(dst, &view);
}

static const txe_source_type *mock_type([[maybe_unused]] const char *name) {
    static const txe_source_type type = {.open = open_mock, .close = close_mock, .read = read_mock};
    return &type;
}

static void frames_are_paired_by_time_through_drops(void) {
    txe_context *ctx = test_gpu_with(0, 1024);
    CHECK_OK(ctx, txe_register_sources(ctx, &(txe_source_plugins){.type_for = mock_type}));
    for (int late = 0; late < 2; late++) {
        txe_camera *cameras[2];
        txe_image *left = test_image(ctx), *right = test_image(ctx);
        CHECK_OK(ctx, txe_camera_open(&cameras[late], ctx, "0.19", nullptr));
        CHECK_OK(ctx, txe_camera_open(&cameras[1 - late], ctx, "0", nullptr));
        int pairs = 0;
        txe_status status;
        for (; (status = txe_stereo_read(left, right, cameras[0], cameras[1], 10)) == TXE_OK;
             pairs++)
            CHECK(abs(*picture_download(left).bytes - *picture_download(right).bytes) == 1);
        txe_camera_close(cameras[0]);
        txe_camera_close(cameras[1]);
        CHECK_THAT(status == TXE_ERR_TIMEOUT && pairs == 28, "%d pairs", pairs);
    }
}

/* zed-ros-wrapper#280: the whole frame may be past the texture limit. */
static void a_side_by_side_frame_splits_exactly(void) {
    txe_random random = {1};
    txe_context *ctx = test_small_gpu();
    const int widths[] = {1, 3, 6, 1280};
    for (int i = 0; i < 2 * TXE_COUNT(widths); i++) {
        int width = widths[i / 2];
        picture frame = picture_noise(&random, 2 * width, 3, i % 2 ? 3 : 1);
        test_trying("%dx3 with %d channels", frame.width, frame.channels);
        txe_image *halves[] = {picture_upload(ctx, frame), test_image(ctx)};
        CHECK_OK(ctx, txe_stereo_split(halves[0], halves[1], halves[0]));
        for (int side = 0; side < 2; side++) {
            picture half = picture_download(halves[side]);
            CHECK(half.width == width && half.height == 3);
            for (int y = 0; y < 3; y++)
                CHECK(memcmp(picture_at(half, 0, y), picture_at(frame, side * width, y),
                             (size_t)width * frame.channels) == 0);
        }
    }
    txe_image *odd = picture_upload(ctx, picture_black(7, 2, 1));
    CHECK_FAILS(ctx, txe_stereo_split(odd, test_image(ctx), odd), TXE_ERR_ARGUMENT, "7 wide");
}

TEST_CASES(CASE(frames_are_paired_by_time_through_drops),
           CASE(a_side_by_side_frame_splits_exactly));
