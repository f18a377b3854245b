#include "tests/support/picture.h"

picture picture_black(int width, int height, int channels) {
    return (picture){width, height, channels, test_alloc((size_t)width * height * channels)};
}

picture picture_noise(txe_random *random, int width, int height, int channels) {
    picture p = picture_black(width, height, channels);
    for (size_t i = 0; i < (size_t)width * height * channels; i++)
        p.bytes[i] = (uint8_t)txe_random_bits(random);
    return p;
}

picture picture_awkward(txe_random *random, int round, int channels) {
    static const int widths[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 639, 640, 641};
    int index = channels ? round : round / 2;
    bool listed = index < TXE_COUNT(widths);
    int width = listed ? widths[index] : 1 + txe_random_below(random, 100);
    int height = 1 + txe_random_below(random, listed ? 9 : 80);
    return picture_noise(random, width, height, channels ? channels : round % 2 ? 3 : 1);
}

/* -1 stands for the constant border. */
static int fold(int at, int length, txe_border border) {
    while (at < 0 || at >= length) {
        if (border == TXE_BORDER_CONSTANT)
            return -1;
        if (border == TXE_BORDER_REPLICATE || length == 1)
            return at < 0 ? 0 : length - 1;
        int skip = border == TXE_BORDER_REFLECT101;
        at = at < 0 ? -at - 1 + skip : 2 * length - 1 - at - skip;
    }
    return at;
}

int picture_get(picture p, int x, int y, int channel, txe_border border) {
    x = fold(x, p.width, border);
    y = fold(y, p.height, border);
    return x < 0 || y < 0 ? 0 : picture_at(p, x, y)[channel];
}

txe_view picture_view(picture p) {
    return txe_view_of(p.bytes, p.channels == 1 ? TXE_LAYOUT_GREY : TXE_LAYOUT_RGB, p.width,
                       p.height, 0);
}

txe_image *picture_upload(txe_context *ctx, picture p) {
    txe_image *image = test_image(ctx);
    txe_view view = picture_view(p);
    CHECK_OK(ctx, txe_upload(image, &view));
    return image;
}

picture picture_download(const txe_image *image) {
    picture p = picture_black(txe_image_width(image), txe_image_height(image),
                              txe_image_format(image) == TXE_FORMAT_GREY ? 1 : 3);
    txe_view view = picture_view(p);
    CHECK_OK(txe_image_context(image), txe_download(&view, image));
    return p;
}

picture picture_run(txe_context *ctx, picture p, const char *pipeline) {
    txe_image *image = picture_upload(ctx, p);
    txe_pipeline *stages;
    CHECK_OK(ctx, txe_pipeline_create(&stages, ctx, pipeline));
    txe_status status = txe_pipeline_run(image, image, stages);
    txe_pipeline_destroy(stages);
    CHECK_THAT(status == TXE_OK, "%s: %s", pipeline, txe_message(ctx));
    return picture_download(image);
}

void picture_check(const char *file, int line, picture got, picture src,
                   picture_reference *reference, const void *opts, double tolerance) {
    if (got.width != src.width || got.height != src.height ||
        (!reference && got.channels != src.channels))
        test_fail(file, line, "the picture is %dx%dx%d, not %dx%dx%d", got.width, got.height,
                  got.channels, src.width, src.height, src.channels);
    for (int y = 0; y < got.height; y++) {
        for (int x = 0; x < got.width; x++) {
            for (int c = 0; c < got.channels; c++) {
                double wanted =
                    reference ? reference(src, x, y, c, opts) : picture_at(src, x, y)[c];
                if (!(fabs(picture_at(got, x, y)[c] - wanted) <= tolerance))
                    test_fail(file, line, "(%d, %d) channel %d of %dx%dx%d is %d, not %g", x, y, c,
                              got.width, got.height, got.channels, picture_at(got, x, y)[c],
                              wanted);
            }
        }
    }
    CU_PASS("the picture is right");
}

double picture_psnr(picture a, picture b) {
    int count = a.width * a.height * a.channels;
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += pow(a.bytes[i] - b.bytes[i], 2);
    return 10 * log10(255.0 * 255 * count / sum);
}
