#include <texeleye/calibration.h>
#include <texeleye/geometry.h>

#include "tests/support/picture.h"

/* A position's 8 fractional bits in a texture unit are worth half a level in noise. */
#define BILINEAR_TOLERANCE                                                                         \
    (txe_context_info(test_gpu()).features & TXE_FEATURE_EXACT_LINEAR ? 1.6 : 0.6)

typedef struct {
    picture src;
    int width, height; /* Of the result. */
    const void *opts;
} job;

static void check_job(txe_image *result, job job, picture_reference *reference, double tolerance) {
    picture frame = picture_black(job.width, job.height, job.src.channels);
    CHECK_REFERENCE(picture_download(result), frame, reference, &job, tolerance);
}

static double between(picture p, double x, double y, int channel, txe_border border) {
    if (!(fabs(x) < 1e6 && fabs(y) < 1e6))
        return 0;
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        int column = (int)floor(x) + i % 2, row = (int)floor(y) + i / 2;
        sum += (1 - fabs(x - column)) * (1 - fabs(y - row)) *
               picture_get(p, column, row, channel, border);
    }
    return sum;
}

static double covered(int pixel, double from, double length) {
    return fmax(0, fmin(pixel + 1, from + length) - fmax(pixel, from)) / length;
}

static double resized(picture frame, int x, int y, int channel, const void *any_job) {
    const job *job = any_job;
    picture src = job->src;
    double across = 1 / ((double)frame.width / src.width),
           down = 1 / ((double)frame.height / src.height);
    txe_resize_method method = ((const txe_resize_opts *)job->opts)->method;
    if (method == TXE_RESIZE_NEAREST)
        return picture_at(src, (int)(x * across), (int)(y * down))[channel];
    if (method == TXE_RESIZE_BILINEAR)
        return between(src, (x + 0.5) * across - 0.5, (y + 0.5) * down - 0.5, channel,
                       TXE_BORDER_REPLICATE);
    double sum = 0;
    for (int j = (int)(y * down); j < (y + 1) * down; j++)
        for (int i = (int)(x * across); i < (x + 1) * across; i++)
            sum += covered(i, x * across, across) * covered(j, y * down, down) *
                   picture_get(src, i, j, channel, TXE_BORDER_CONSTANT);
    return sum;
}

static void check_resize(txe_context *ctx, picture src, txe_resize_opts opts) {
    test_trying("from %dx%d by method %d", src.width, src.height, opts.method);
    txe_image *image = picture_upload(ctx, src);
    CHECK_OK(ctx, txe_resize(image, image, &opts));
    const double tolerances[] = {BILINEAR_TOLERANCE, 0, 1.02};
    check_job(image, (job){src, opts.width, opts.height, &opts}, resized, tolerances[opts.method]);
}

static void resize_equals_the_reference(void) {
    txe_random random = {1};
    for (int round = 0; round < 96; round = test_next_round(round)) {
        picture src = picture_awkward(&random, round / 3, 0);
        txe_resize_opts opts = {1 + txe_random_below(&random, 2 * src.width),
                                1 + txe_random_below(&random, 2 * src.height), round % 3};
        check_resize(round % 5 ? test_gpu() : test_small_gpu(), src, opts);
    }
    static const int sizes[][2] = {{45, 30}, {30, 20}, {9, 6}, {7, 4}, {1, 1}, {63, 42}, {90, 60}};
    for (int round = 0; round < 6 * TXE_COUNT(sizes); round = test_next_round(round))
        check_resize(test_gpu(), picture_noise(&random, 90, 60, round % 2 ? 3 : 1),
                     (txe_resize_opts){sizes[round / 6][0], sizes[round / 6][1], round % 3});
}

static void resize_keeps_the_aspect_ratio(void) {
    txe_context *ctx = test_gpu();
    picture src = picture_black(100, 30, 1);
    CHECK(picture_run(ctx, src, "resize:width=25").height == 8);
    CHECK(picture_run(ctx, src, "resize:height=60").width == 200);
    CHECK(picture_run(ctx, src, "resize:width=1").height == 1);
    txe_image *image = picture_upload(ctx, src);
    CHECK_FAILS(ctx, txe_resize(image, image, nullptr), TXE_ERR_ARGUMENT, "give a width");
    CHECK_FAILS(ctx, txe_resize(image, image, &(txe_resize_opts){.height = 65536}), TXE_ERR_LIMIT,
                "");
}

/* The job's options are a matrix from the result's pixels to the source's. */
static double mapped(picture, int x, int y, int channel, const void *any_job) {
    const job *job = any_job;
    const double *m = job->opts, depth = m[6] * x + m[7] * y + m[8];
    return between(job->src, (m[0] * x + m[1] * y + m[2]) / depth,
                   (m[3] * x + m[4] * y + m[5]) / depth, channel, TXE_BORDER_CONSTANT);
}

static void check_moved(picture src, const char *text, int width, int height, const double *affine,
                        double tolerance) {
    test_trying("%s", text);
    double matrix[9] = {[8] = 1};
    memcpy(matrix, affine, 6 * sizeof *affine);
    check_job(picture_upload(test_gpu(), picture_run(test_gpu(), src, text)),
              (job){src, width, height, matrix}, mapped, tolerance);
}

static void the_functions_default_as_the_stages_do(void) {
    txe_random random = {8};
    txe_context *ctx = test_gpu();
    picture p = picture_noise(&random, 9, 5, 1);
    txe_image *image = picture_upload(ctx, p);
    CHECK_OK(ctx, txe_flip(image, image, nullptr));
    CHECK_OK(ctx, txe_rotate(image, image, nullptr));
    CHECK_OK(ctx, txe_equalize(image, image));
    CHECK_PICTURE(picture_download(image), picture_run(ctx, p, "flip,rotate,equalize"), 0);
}

static void flips_turns_and_crops_are_exact(void) {
    txe_random random = {2};
    for (int round = 0; round < 30; round = test_next_round(round)) {
        picture p = picture_awkward(&random, round, 0);
        int w = p.width, h = p.height, x = txe_random_below(&random, w),
            y = txe_random_below(&random, h);
        check_moved(p, "flip", w, h, (double[]){-1, 0, w - 1, 0, 1, 0}, 0);
        check_moved(p, "flip:direction=vertical", w, h, (double[]){1, 0, 0, 0, -1, h - 1}, 0);
        check_moved(p, "rotate:degrees=180", w, h, (double[]){-1, 0, w - 1, 0, -1, h - 1}, 0);
        check_moved(p, "rotate", h, w, (double[]){0, 1, 0, -1, 0, h - 1}, 0);
        check_moved(p, "rotate:degrees=-90", h, w, (double[]){0, -1, w - 1, 1, 0, 0}, 0);
        check_moved(p, "rotate:degrees=360", w, h, (double[]){1, 0, 0, 0, 1, 0}, 0);
        char text[64];
        snprintf(text, sizeof text, "crop:x=%d:y=%d:height=1", x, y);
        check_moved(p, text, w - x, 1, (double[]){1, 0, x, 0, 1, y}, 0);
    }
    txe_image *image = picture_upload(test_gpu(), picture_black(8, 6, 1));
    CHECK_FAILS(test_gpu(), txe_crop(image, image, &(txe_crop_opts){4, 0, 5, 0}), TXE_ERR_ARGUMENT,
                "5x6 at (4, 0) does not lie inside the image, which is 8x6");
    CHECK_FAILS(test_gpu(), txe_crop(image, image, &(txe_crop_opts){.y = 6}), TXE_ERR_ARGUMENT,
                "8x6");
}

static void any_angle_turns_about_the_centre(void) {
    txe_random random = {3};
    double c = sqrt(0.75), s = 0.5;
    const double affine[] = {c, s, 20 - 22.5 * c - 19 * s, -s, c, 10 + 22.5 * s - 19 * c};
    check_moved(picture_noise(&random, 41, 21, 1), "rotate:degrees=30", 46, 39, affine,
                BILINEAR_TOLERANCE);
}

static void warp_follows_a_matrix_or_corners(void) {
    const double to_source[9] = {1.25, 0.5, -3, -0.125, 2, 1, 1.0 / 256, 1.0 / 64, 1};
    float corners[8];
    for (int i = 0; i < 8; i++) {
        double x = i / 2 == 1 || i / 2 == 2 ? 49 : 0, y = i >= 4 ? 29 : 0;
        const double *row = to_source + i % 2 * 3;
        corners[i] = (float)((row[0] * x + row[1] * y + row[2]) / (x / 256 + y / 64 + 1));
    }
    txe_random random = {4};
    for (int round = 0; round < 30; round = test_next_round(round)) {
        txe_context *ctx = round % 3 ? test_gpu() : test_small_gpu();
        picture src = picture_awkward(&random, round, 0);
        txe_image *image = picture_upload(ctx, src);
        CHECK_OK(ctx, txe_warp(image, image, &(txe_warp_opts){.corners = {corners, 8}, 50, 30}));
        check_job(image, (job){src, 50, 30, to_source}, mapped, BILINEAR_TOLERANCE);
        check_moved(src, "warp:matrix=[2,0,1,0,1,-0.5]", src.width, src.height,
                    (double[]){0.5, 0, -0.5, 0, 1, 0.5}, 0.51);
    }
}

static void the_horizon_is_black(void) {
    txe_random random = {5};
    picture src = picture_noise(&random, 20, 20, 1);
    picture got = picture_run(test_gpu(), src, "warp:matrix=[1,0,0,0,1,0,0,0.125,1]");
    check_job(picture_upload(test_gpu(), got),
              (job){src, 20, 20, (double[]){1, 0, 0, 0, 1, 0, 0, -0.125, 1}}, mapped,
              BILINEAR_TOLERANCE);
}

static void warp_refuses_what_is_no_view(void) {
    static const char *const cases[][2] = {
        {"warp", "either matrix or corners"},        {"warp:matrix=[1,0,0,1]", "9 numbers"},
        {"warp:matrix=[1,2,3,2,4,6]", "no inverse"}, {"warp:corners=[0,0,9,0,0,9,9,9]", "in order"},
        {"warp:corners=[0,0,9,0]", "8 numbers"},
    };
    txe_pipeline *pipeline;
    for (int i = 0; i < TXE_COUNT(cases); i++)
        CHECK_FAILS(test_gpu(), txe_pipeline_create(&pipeline, test_gpu(), cases[i][0]),
                    TXE_ERR_SYNTAX, cases[i][1]);
}

static double undistorted(picture, int x, int y, int channel, const void *any_job) {
    const job *job = any_job;
    const txe_calibration *lens = job->opts;
    const double *k = lens->camera, *d = lens->distortion, *p = lens->projection;
    double u = (x - p[2]) / p[0], v = (y - p[6]) / p[5], r = hypot(u, v), t = atan(r);
    double scale = 1 + d[0] * pow(r, 2) + d[1] * pow(r, 4) + d[4] * pow(r, 6);
    double du = 2 * d[2] * u * v + d[3] * (r * r + 2 * u * u);
    double dv = d[2] * (r * r + 2 * v * v) + 2 * d[3] * u * v;
    if (lens->lens == TXE_LENS_RATIONAL)
        scale /= 1 + d[5] * pow(r, 2) + d[6] * pow(r, 4) + d[7] * pow(r, 6);
    if (lens->lens == TXE_LENS_FISHEYE) {
        scale = (t + d[0] * pow(t, 3) + d[1] * pow(t, 5) + d[2] * pow(t, 7) + d[3] * pow(t, 9)) / r;
        du = dv = 0;
    }
    return between(job->src, rint(32 * (k[0] * (u * scale + du) + k[2])) / 32,
                   rint(32 * (k[4] * (v * scale + dv) + k[5])) / 32, channel, TXE_BORDER_CONSTANT);
}

static void check_undistort(txe_context *ctx, picture src, txe_calibration lens) {
    txe_undistorter *map;
    CHECK_OK(ctx, txe_undistorter_create(&map, ctx, &lens));
    txe_image *image = picture_upload(ctx, picture_black(3, 2, 1));
    txe_status status = txe_undistort(image, image, map);
    image = picture_upload(ctx, src);
    if (status == TXE_OK)
        status = txe_undistort(image, image, map);
    txe_undistorter_destroy(map);
    CHECK_OK(ctx, status);
    check_job(image, (job){src, src.width, src.height, &lens}, undistorted,
              BILINEAR_TOLERANCE + 0.4);
}

static void undistort_follows_each_lens(void) {
    txe_random random = {6};
    for (int round = 0; round < 42; round = test_next_round(round)) {
        picture src = picture_awkward(&random, round, 0);
        double f = txe_max(src.width, src.height) * 0.8;
        txe_calibration lens = {
            .lens = round % 3,
            .camera = {f, 0, src.width * 0.49, 0, f * 1.01, src.height * 0.51, 0, 0, 1},
            .distortion = {0.31, -0.1, 0.004, -0.003, 0.05, 0.2, 0.1, -0.02}};
        txe_calibration_keep_view(&lens);
        lens.projection[0] *= 0.9;
        check_undistort(round % 5 ? test_gpu() : test_small_gpu(), src, lens);
    }
}

static void undistort_takes_wide_images_and_long_shifts(void) {
    txe_random random = {7};
    txe_calibration lens = {.camera = {1000, 0, 2000.25, 0, 1000, 1, 0, 0, 1}};
    txe_calibration_keep_view(&lens);
    lens.projection[2] = 500;
    check_undistort(test_small_gpu(), picture_noise(&random, 2560, 3, 1), lens);
}

TEST_CASES(CASE(resize_equals_the_reference), CASE(resize_keeps_the_aspect_ratio),
           CASE(the_functions_default_as_the_stages_do), CASE(flips_turns_and_crops_are_exact),
           CASE(any_angle_turns_about_the_centre), CASE(warp_follows_a_matrix_or_corners),
           CASE(the_horizon_is_black), CASE(warp_refuses_what_is_no_view),
           CASE(undistort_follows_each_lens), CASE(undistort_takes_wide_images_and_long_shifts));
