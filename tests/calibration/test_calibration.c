#include <texeleye/calibration.h>

#include "io/yaml_file.h"
#include "tests/support/picture.h"

#define CAMERA "K: [50, 0, 31.5, 0, 52, 20, 0, 0, 1]\n"
#define SIZE "image_width: 64\nimage_height: 48\n"
#define PLAIN SIZE CAMERA "D: [0.1, 0.2, 0.3, 0.4, 0.5]\n"
#define IDENTITY "[1, 0, 0, 0, 1, 0, 0, 0, 1]\n"
#define INTRINSICS                                                                                 \
    "%YAML:1.0\nM1: [50, 0, 31, 0, 50, 20, 0, 0, 1]\nD1: [0.1, 0, 0, 0, 0]\n"                      \
    "M2: [51, 0, 33, 0, 51, 22, 0, 0, 1]\nD2: [0.2, 0, 0, 0, 0]\n"
#define EXTRINSICS                                                                                 \
    "R: " IDENTITY "R1: " IDENTITY "R2: " IDENTITY                                                 \
    "P1: [40, 0, 32, 0, 0, 40, 24, 0, 0, 0, 1, 0]\n"                                               \
    "P2: [40, 0, 32, -4, 0, 40, 24, 0, 0, 0, 1, 0]\n"

static const char *file_with(const char *name, const char *text) {
    const char *path = test_temp_path(name);
    FILE *file = fopen(path, "wb");
    CHECK(file);
    fputs(text, file);
    CHECK(fclose(file) == 0);
    return path;
}

static txe_calibration loaded(const char *path) {
    txe_calibration calibration;
    CHECK_OK(test_gpu(), txe_calibration_load(&calibration, test_gpu(), path));
    return calibration;
}

static void check_refused(const char *text, txe_status status, const char *words) {
    txe_calibration calibration;
    const char *path = file_with("bad.yaml", text);
    txe_status got = txe_calibration_load(&calibration, test_gpu(), path);
    const char *message = txe_message(test_gpu());
    CHECK_THAT(got == status && strstr(message, words) && strstr(message, path), "'%s' lacks '%s'",
               message, words);
}

static void real_files_load(void) {
    txe_calibration pi = loaded(test_data("calib/raspicam_v2_1280x960.yaml")), pair[2];
    CHECK(pi.width == 1280 && pi.height == 960 && pi.lens == TXE_LENS_PLUMB_BOB);
    CHECK(fabs(pi.camera[0] - 999.461) < 1e-3 && fabs(pi.projection[0] - 1022.144) < 1e-3);
    txe_calibration opencv = loaded(test_data("calib/opencv_left_intrinsics.yml"));
    CHECK(fabs(opencv.distortion[0] + 0.26637) < 1e-5 && opencv.projection[5] == opencv.camera[4]);
    CHECK_OK(test_gpu(),
             txe_calibration_load_pair(pair, test_gpu(), test_data("calib/stereo_left.yaml"),
                                       test_data("calib/stereo_right.yaml")));
    CHECK(fabs(-pair[1].projection[3] / pair[1].projection[0] - 0.2421) < 1e-4);
}

static void files_load_however_they_were_saved(void) {
    static const char *const texts[] = {
        PLAIN,
        "\xef\xbb\xbf%YAML:1.0\r\n---\r\nIMAGE_WIDTH: 64\r\n\r\nimage_height:\t48 # rows\r\n"
        "cameraMatrix: !!opencv-matrix\r\n   dt: d\r\n   data: [ 5.0e+01, 0., 31.5, 0.,\r\n"
        "       52., 20., 0., 0., 1. ]\r\ndistCoeffs: [[.1, .2, .3, .4, .5, 0, 0, 0, 0, 0, 0, 0, "
        "0, 0]]",
        "# By hand\n%YAML 1.0\n---\nimage_size: [64, 48]\ncamera_matrix:\n- [50, 0, 31.5]\n- [0, "
        "52, 20]\n"
        "- [0, 0, 1]\ndistortion_model: Plumb_Bob\ndist_coeff: ['0.1', 0.2, 0.3, 0.4, 0.5]\n",
        PLAIN "R: [0, 1, 0, -1, 0, 0, 0, 0, 1]\n",
    };
    for (int i = 0; i < TXE_COUNT(texts); i++) {
        test_trying("%s", texts[i]);
        txe_calibration got = loaded(file_with("good.yaml", texts[i]));
        CHECK(got.width == 64 && got.height == 48 && got.lens == TXE_LENS_PLUMB_BOB);
        CHECK(got.camera[2] == 31.5 && got.camera[4] == 52 && got.distortion[4] == 0.5);
        CHECK(got.rectification[0] == 1 && got.projection[6] == 20 && got.projection[10] == 1);
    }
}

static void the_lens_model_is_read(void) {
    CHECK(loaded(file_with("a", CAMERA "D: [1, 2, 3, 4, 5, 6, 7, 8]")).lens == TXE_LENS_RATIONAL);
    CHECK(loaded(file_with("b", CAMERA "D: [1, 2, 3, 4]\nfisheye_model: 1")).lens ==
          TXE_LENS_FISHEYE);
    CHECK(loaded(file_with("c", CAMERA "D: [1, 2, 3, 4]\ndistortion_model: equidistant")).lens ==
          TXE_LENS_FISHEYE);
}

static void bad_files_name_the_cause_and_the_line(void) {
    static const char *const cases[][2] = {
        {"", "empty"},
        {"just words", "line 1: expected YAML"},
        {SIZE, "camera_matrix is missing"},
        {CAMERA, "distortion_coefficients is missing"},
        {"a: 1\nK:\n\tdata: [1]\n", "line 3: not valid YAML: it has a tab"},
        {"a: \xff\n", "not UTF-8"},
        {SIZE "K: [1, 2,\n  x]\n", "line 4: K holds 'x'"},
        {SIZE "K: [1, 2, 3]\n", "line 3: K has 3 numbers, and needs 9"},
        {PLAIN CAMERA, "line 5: K is given twice"},
        {CAMERA "D: [0, .nan, 0, 0, 0]", "line 2: D holds a number that is not finite"},
        {CAMERA "D: [1, 2, 3]", "needs 4, 5 or 8"},
        {CAMERA "D: [1, 2, 3, 4]", "add 'distortion_model: fisheye'"},
        {CAMERA "D: [0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0]", "thin-prism"},
        {PLAIN "distortion_model: fisheye", "a fisheye lens has 4"},
        {PLAIN "distortion_model: omni", "line 5: distortion_model is 'omni'"},
        {PLAIN "P: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]", "singular"},
        {"K: [0, 0, 0, 0, 0, 0, 0, 0, 0]\nD: []", "not calibrated"},
        {"K: [50, 0, 0, 0, 52, 0, 31, 20, 1]\nD: []", "must have the form"},
        {"image_width: 6.5\nimage_height: 4\n" CAMERA, "line 1: 6.5 is not a size"},
        {"image_width: 64\n" CAMERA, "image_height is missing"},
        {"K: &self [*self]", "a single value"},
        {INTRINSICS, "a stereo pair"},
    };
    for (int i = 0; i < TXE_COUNT(cases); i++)
        check_refused(cases[i][0], TXE_ERR_DATA, cases[i][1]);
    txe_calibration calibration;
    CHECK_FAILS(test_gpu(), txe_calibration_load(&calibration, test_gpu(), test_temp_path("none")),
                TXE_ERR_IO, "cannot open");
}

static void huge_and_deep_files_are_refused(void) {
    char *text = test_alloc(TXE_YAML_MAX_BYTES + 2);
    memset(text, '[', TXE_YAML_MAX_BYTES);
    check_refused(text, TXE_ERR_LIMIT, "32 levels");
    text[TXE_YAML_MAX_BYTES] = ' ';
    check_refused(text, TXE_ERR_LIMIT, "8 MB");
}

static void a_pair_loads_from_one_file_or_two(void) {
    txe_context *ctx = test_gpu();
    const char *inner = file_with("in.yml", INTRINSICS), *outer = file_with("ex.yml", EXTRINSICS);
    const char *const paths[][2] = {
        {file_with("all.yml", INTRINSICS EXTRINSICS)}, {inner, outer}, {outer, inner}};
    txe_calibration pair[2];
    for (int i = 0; i < TXE_COUNT(paths); i++) {
        CHECK_OK(ctx, txe_calibration_load_pair(pair, ctx, paths[i][0], paths[i][1]));
        CHECK(pair[0].camera[0] == 50 && pair[1].distortion[0] == 0.2 &&
              pair[1].projection[3] == -4);
    }
    CHECK_FAILS(ctx, txe_calibration_load_pair(pair, ctx, inner, nullptr), TXE_ERR_DATA,
                "R1 and P1");
    CHECK_FAILS(ctx, txe_calibration_load_pair(pair, ctx, file_with("one", PLAIN), nullptr),
                TXE_ERR_DATA, "one camera");
}

static void scaling_keeps_the_centre_and_the_baseline(void) {
    txe_context *ctx = test_gpu();
    txe_calibration made = loaded(file_with("lens.yaml", PLAIN)), scaled;
    made.projection[3] = -5;
    CHECK_OK(ctx, txe_calibration_scale(&scaled, ctx, &made, 32, 24));
    CHECK(scaled.camera[0] == 25 && scaled.camera[2] == 15.5 && scaled.projection[2] == 15.5);
    CHECK(scaled.projection[3] / scaled.projection[0] == -0.1 && scaled.distortion[0] == 0.1);
    CHECK_OK(ctx, txe_calibration_scale(&scaled, ctx, &made, 30, 22));
    CHECK_OK(ctx, txe_calibration_scale(&scaled, ctx, &made, 131, 98));
    CHECK_FAILS(ctx, txe_calibration_scale(&scaled, ctx, &made, 64, 36), TXE_ERR_ARGUMENT,
                "for 64x48, and the image is 64x36");
}

static void the_stage_rectifies_unless_told_not_to(void) {
    txe_random random = {1};
    picture src = picture_noise(&random, 32, 24, 1);
    const char *path =
        file_with("shift.yaml", SIZE CAMERA "D: []\nP: [50, 0, 37.5, 0, 0, 52, 20, 0, 0, 0, 1, 0]");
    char text[512];
    snprintf(text, sizeof text, "undistort:calibration=%s:rectify=false", path);
    CHECK_PICTURE(picture_run(test_gpu(), src, text), src, 0);
    snprintf(text, sizeof text, "undistort:calibration=%s,crop:x=3", path);
    CHECK_PICTURE(picture_run(test_gpu(), src, text), picture_run(test_gpu(), src, "crop:width=29"),
                  0);
}

TEST_CASES(CASE(real_files_load), CASE(files_load_however_they_were_saved),
           CASE(the_lens_model_is_read), CASE(bad_files_name_the_cause_and_the_line),
           CASE(huge_and_deep_files_are_refused), CASE(a_pair_loads_from_one_file_or_two),
           CASE(scaling_keeps_the_centre_and_the_baseline),
           CASE(the_stage_rectifies_unless_told_not_to));
