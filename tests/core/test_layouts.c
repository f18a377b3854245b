#include "tests/support/picture.h"

#include "base/layout.h"
#include "core/gpu.h"

/* The buffer ends with the last row's pixels, so that a sanitizer sees a read of its padding. */
static txe_view noise_view(txe_random *random, txe_layout layout, int width, int height) {
    size_t padding = (size_t)txe_random_below(random, 3) * 6;
    size_t stride = txe_view_of(nullptr, layout, width, height, 0).stride + padding;
    txe_view shape = txe_view_of(nullptr, layout, width, height, stride);
    size_t size = txe_view_bytes(&shape) - (shape.chroma_stride ? 0 : padding);
    txe_view view =
        txe_view_of(picture_noise(random, (int)size, 1, 1).bytes, layout, width, height, stride);
    view.range = txe_random_below(random, 3);
    view.matrix = txe_random_below(random, 2);
    return view;
}

static void components_at(int out[3], const txe_view *view, int x, int y) {
    const uint8_t *row = (const uint8_t *)view->pixels + view->stride * y;
    const uint8_t *u = view->chroma[0], *v = view->chroma[1];
    size_t half = view->chroma_stride * (y / 2), full = view->chroma_stride * y;
    const uint8_t *pair = row + x / 2 * 4, *three = row + 3 * x, *four = row + 4 * x;
#define GIVE(layout, a, b, c)                                                                      \
    case TXE_LAYOUT_##layout:                                                                      \
        out[0] = (a), out[1] = (b), out[2] = (c);                                                  \
        break
    switch (view->layout) {
        GIVE(RGB, three[0], three[1], three[2]);
        GIVE(BGR, three[2], three[1], three[0]);
        GIVE(RGBA, four[0], four[1], four[2]);
    case TXE_LAYOUT_BGRA:
        GIVE(BGRX, four[2], four[1], four[0]);
        GIVE(XRGB, four[1], four[2], four[3]);
        GIVE(YUYV, row[2 * x], pair[1], pair[3]);
        GIVE(UYVY, row[2 * x + 1], pair[0], pair[2]);
        GIVE(NV12, row[x], u[half + x / 2 * 2], u[half + x / 2 * 2 + 1]);
        GIVE(NV21, row[x], u[half + x / 2 * 2 + 1], u[half + x / 2 * 2]);
        GIVE(YUV420, row[x], u[half + x / 2], v[half + x / 2]);
        GIVE(YUV422, row[x], u[full + x / 2], v[full + x / 2]);
        GIVE(YUV444, row[x], u[full + x], v[full + x]);
    default:
        out[0] = row[x], out[1] = out[2] = 128;
    }
}

static double shown(picture src, int x, int y, int channel, const void *opts) {
    const txe_view *view = opts;
    int c[3];
    components_at(c, view, x, y);
    if (view->layout >= TXE_LAYOUT_RGB && view->layout <= TXE_LAYOUT_XRGB)
        return src.channels == 3 ? c[channel] : 0.299 * c[0] + 0.587 * c[1] + 0.114 * c[2];
    bool limited = view->layout == TXE_LAYOUT_GREY ? view->range == TXE_RANGE_LIMITED
                                                   : view->range != TXE_RANGE_FULL;
    double luma = limited ? (c[0] - 16) * 255.0 / 219 : c[0], gain = limited ? 255.0 / 224 : 1;
    static const double matrices[2][3][2] = {{{0, 1.402}, {-0.344136, -0.714136}, {1.772, 0}},
                                             {{0, 1.5748}, {-0.187324, -0.468124}, {1.8556, 0}}};
    const double *m = matrices[view->matrix][channel];
    double chroma = src.channels == 3 ? gain * (m[0] * (c[1] - 128) + m[1] * (c[2] - 128)) : 0;
    return fmin(255, fmax(0, luma + chroma));
}

static void check_uploads(txe_context *ctx, int rounds, int largest, double tolerance) {
    txe_random random = {1};
    txe_image *image = test_image(ctx);
    for (txe_layout layout = 0; layout < TXE_LAYOUT_GREY16; layout++) {
        for (int round = 0; round < rounds; round++) {
            test_trying("%s", txe_layout_name(layout));
            int width = round < rounds - 2 ? round + 1 : largest - round % 2;
            txe_view view = noise_view(&random, layout, width,
                                       1 + txe_random_below(&random, txe_min(width, 70)));
            for (int grey = 0; grey < 2; grey++) {
                CHECK_OK(ctx, grey ? txe_upload_grey(image, &view) : txe_upload(image, &view));
                picture got = picture_download(image);
                CHECK(got.width == view.width && got.height == view.height);
                CHECK(got.channels == (grey || layout == TXE_LAYOUT_GREY ? 1 : 3));
                CHECK_REFERENCE(got, got, shown, &view, tolerance);
            }
        }
    }
}

static void every_layout_uploads_rightly(void) {
    check_uploads(test_gpu(), 11, 641, 0.51);
    if (!test_is_thorough())
        return;
    check_uploads(test_gpu_with(0, 64), 2, 263, 0.51);
    check_uploads(test_gpu_with(TXE_FEATURE_HIGHP, 0), 2, 641, 1.25);
}

/* Blocks of one colour, so that subsampled chroma loses nothing. */
static picture blocks(txe_random *random, int width, int height, int channels) {
    picture p = picture_noise(random, width, height, channels);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            memmove(picture_at(p, x, y), picture_at(p, x & ~1, y & ~1), channels);
    return p;
}

static void check_downloads(txe_context *ctx) {
    static const txe_layout layouts[] = {TXE_LAYOUT_RGB,    TXE_LAYOUT_BGR,    TXE_LAYOUT_RGBA,
                                         TXE_LAYOUT_BGRA,   TXE_LAYOUT_BGRX,   TXE_LAYOUT_XRGB,
                                         TXE_LAYOUT_YUV420, TXE_LAYOUT_YUV422, TXE_LAYOUT_YUV444};
    txe_random random = {2};
    txe_readback *readback;
    CHECK_OK(ctx, txe_readback_create(&readback, ctx));
    for (int round = 0; round < 4 * TXE_COUNT(layouts); round = test_next_round(round)) {
        txe_layout layout = layouts[round / 4];
        test_trying("%s", txe_layout_name(layout));
        picture src = blocks(&random, 1 + txe_random_below(&random, 99),
                             1 + txe_random_below(&random, 9), round % 2 ? 3 : 1);
        txe_image *image = picture_upload(ctx, src);
        txe_view view = noise_view(&random, layout, src.width, src.height), later;
        double tolerance = layout < TXE_LAYOUT_YUYV ? 0.001 : 2;
        CHECK_OK(ctx, txe_download(&view, image));
        CHECK_REFERENCE(src, src, shown, &view, tolerance);
        CHECK_OK(ctx, txe_readback_begin(readback, image, &view));
        CHECK_OK(ctx, txe_invert(image, image));
        CHECK_OK(ctx, txe_readback_end(&later, readback));
        CHECK_REFERENCE(src, src, shown, &later, tolerance);
    }
    CHECK_FAILS(ctx, txe_readback_end(&(txe_view){}, readback), TXE_ERR_ARGUMENT, "nothing");
    txe_readback_destroy(readback);
}

static void downloads_and_readbacks_are_right(void) {
    check_downloads(test_small_gpu());
    check_downloads(test_gpu_with(0, 64));
    txe_context *ctx = test_gpu();
    if (strstr(ctx->version, "OpenGL ES 3"))
        ctx->features |= TXE_FEATURE_PIXEL_BUFFERS;
    check_downloads(ctx);
}

static void wide_numbers_come_back_unchanged(void) {
    txe_context *ctx = test_gpu();
    uint16_t words[] = {0, 1, 255, 256, 65535, 40000}, words_back[6];
    int32_t numbers[] = {0, -1, 8388607, -8388608, 65536, -257}, numbers_back[6];
    txe_view views[] = {txe_view_of(words, TXE_LAYOUT_GREY16, 3, 2, 0),
                        txe_view_of(numbers, TXE_LAYOUT_INT32, 3, 2, 0)};
    void *backs[] = {words_back, numbers_back};
    txe_image *image = test_image(ctx);
    for (int i = 0; i < 2; i++) {
        txe_view back = txe_view_of(backs[i], views[i].layout, 3, 2, 0);
        CHECK_OK(ctx, txe_upload(image, &views[i]));
        CHECK_OK(ctx, txe_copy(image, image));
        CHECK_OK(ctx, txe_download(&back, image));
        CHECK(memcmp(backs[i], views[i].pixels, txe_view_bytes(&back)) == 0);
        CHECK_FAILS(ctx, txe_sobel(image, image, nullptr), TXE_ERR_ARGUMENT,
                    "takes a grey or colour");
    }
}

/* Past 1024 texels, a position held in a 16-bit float goes wrong. */
static void long_rows_and_columns_keep_their_places(void) {
    test_is_long();
    txe_random random = {3};
    for (int i = 0; i < 4; i++) {
        picture src = picture_noise(&random, i < 2 ? 8191 : 5, i < 2 ? 5 : 4095, i % 2 ? 3 : 1);
        CHECK_PICTURE(picture_run(test_gpu(), src, "copy"), src, 0);
        picture in_tiles = picture_run(test_gpu_with(0, 512), src, "sobel,gaussian:size=25");
        CHECK_PICTURE(picture_run(test_gpu(), src, "sobel,gaussian:size=25"), in_tiles, 0);
    }
}

static void bad_views_are_refused(void) {
    txe_context *ctx = test_gpu();
    txe_image *image = picture_upload(ctx, picture_black(4, 4, 1));
    uint8_t bytes[64];
    txe_view narrow = txe_view_of(bytes, TXE_LAYOUT_RGB, 4, 4, 11),
             empty = txe_view_of(bytes, TXE_LAYOUT_GREY, 0, 4, 0);
    txe_view huge = txe_view_of(bytes, TXE_LAYOUT_GREY, 60000, 60000, 0),
             other = txe_view_of(bytes, TXE_LAYOUT_GREY, 5, 4, 0);
    CHECK_FAILS(ctx, txe_upload(image, &narrow), TXE_ERR_ARGUMENT, "stride of 11");
    CHECK_FAILS(ctx, txe_upload(image, &empty), TXE_ERR_ARGUMENT, "no pixels");
    CHECK_FAILS(ctx, txe_upload(image, &huge), TXE_ERR_LIMIT, "limit");
    CHECK_FAILS(ctx, txe_upload(image, nullptr), TXE_ERR_ARGUMENT, "NULL");
    CHECK_FAILS(ctx, txe_download(&other, image), TXE_ERR_ARGUMENT, "4x4");
}

TEST_CASES(CASE(every_layout_uploads_rightly), CASE(downloads_and_readbacks_are_right),
           CASE(wide_numbers_come_back_unchanged), CASE(long_rows_and_columns_keep_their_places),
           CASE(bad_views_are_refused));
