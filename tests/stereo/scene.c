#include "tests/stereo/scene.h"

/* Noise that is smooth across, so that it can be shifted by fractions of a pixel. */
static int texture(picture noise, float x, int y, int channel) {
    float cell = floorf(x / 3), part = x / 3 - cell;
    int a = picture_get(noise, (int)cell, y, channel, TXE_BORDER_REFLECT);
    int b = picture_get(noise, (int)cell + 1, y, channel, TXE_BORDER_REFLECT);
    return (int)lroundf(0.4F * ((float)a + (float)(b - a) * part));
}

static bool in_box(picture p, int x, int y) {
    return x >= p.width * 2 / 5 && x < p.width * 3 / 4 && y >= p.height / 4 && y < p.height * 3 / 4;
}

static picture view_from(picture noise, float far, int near) {
    picture p = picture_black(noise.width, noise.height, noise.channels);
    for (int y = 0; y < p.height; y++)
        for (int x = 0; x < p.width; x++)
            for (int c = 0; c < p.channels; c++)
                picture_at(p, x, y)[c] =
                    in_box(p, x + near, y) ? 130 + texture(noise, (float)(p.width + x + near), y, c)
                                           : 20 + texture(noise, (float)x + far, y, c);
    return p;
}

scene scene_of_box(txe_random *random, int width, int height, int channels, float far, int near) {
    picture noise = picture_noise(random, width, height, channels);
    scene s = {view_from(noise, 0, 0), view_from(noise, far, near),
               test_alloc(sizeof(float) * width * height)};
    for (int i = 0; i < width * height; i++)
        s.truth[i] = in_box(noise, i % width, i / width) ? (float)near : far;
    return s;
}

float *disparities_of(const txe_image *disparity) {
    int width = txe_image_width(disparity), height = txe_image_height(disparity);
    uint16_t *stored = test_alloc(sizeof *stored * width * height);
    float *found = test_alloc(sizeof *found * width * height);
    txe_view view = txe_view_of(stored, TXE_LAYOUT_GREY16, width, height, 0);
    CHECK_OK(txe_image_context(disparity), txe_download(&view, disparity));
    for (int i = 0; i < width * height; i++)
        found[i] = (float)stored[i] / TXE_DISPARITY_SCALE;
    return found;
}

float *scene_match(txe_context *ctx, scene s, const txe_stereo_opts *opts) {
    txe_image *left = picture_upload(ctx, s.left);
    CHECK_OK(ctx, txe_stereo(left, nullptr, left, picture_upload(ctx, s.right), opts));
    CHECK(txe_image_width(left) == s.left.width && txe_image_height(left) == s.left.height);
    return disparities_of(left);
}

double scene_wrong(scene s, const float *found, double tolerance) {
    int known = 0, wrong = 0;
    for (int i = 0; i < s.left.width * s.left.height; i++) {
        known += s.truth[i] > 0;
        wrong += s.truth[i] > 0 && (found[i] == 0 || fabsf(found[i] - s.truth[i]) > tolerance);
    }
    return 100.0 * wrong / known;
}
