#include "io/calibration_file.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "core/context.h"
#include "filter/lens.h"

enum {
    MOST_COEFFICIENTS = 14,
    MOST_SPELLINGS = 6
};

/* What each part goes by; a message that misses it uses the first. */
typedef const char *const spellings[MOST_SPELLINGS];
typedef struct {
    spellings camera, distortion, rectification, projection;
} camera_keys;

static const camera_keys single_keys = {
    {"camera_matrix", "cameraMatrix", "K"},
    {"distortion_coefficients", "distCoeffs", "dist_coeffs", "dist_coeff", "D"},
    {"rectification_matrix", "R"},
    {"projection_matrix", "P"},
};

static const camera_keys pair_keys[2] = {
    {{"M1", "K1", "cameraMatrix1"}, {"D1", "distCoeffs1"}, {"R1"}, {"P1"}},
    {{"M2", "K2", "cameraMatrix2"}, {"D2", "distCoeffs2"}, {"R2"}, {"P2"}},
};

/* The files that one camera's keys may be spread over. */
typedef struct {
    txe_yaml *files;
    int count;
} sources;

static txe_status find(txe_yaml_value *out, sources from, spellings names) {
    for (int file = 0; file < from.count; file++) {
        for (int i = 0; i < MOST_SPELLINGS && names[i]; i++) {
            TXE_TRY(txe_yaml_find(out, txe_yaml_root(&from.files[file]), names[i]));
            if (out->node)
                return TXE_OK;
        }
    }
    *out = (txe_yaml_value){from.files, names[0], nullptr};
    return TXE_OK;
}

/* A plain list, or `rows`, `cols` and `data`. */
static txe_status read_numbers(double *out, int *count, int most, txe_yaml_value matrix) {
    if (matrix.node && matrix.node->type == YAML_MAPPING_NODE) {
        txe_yaml_value data;
        TXE_TRY(txe_yaml_find(&data, matrix, "data"));
        if (!data.node)
            return txe_yaml_fail(matrix, "%s has no data", matrix.key);
        matrix.node = data.node;
    }
    TXE_TRY(txe_yaml_numbers(out, count, most, matrix));
    for (int i = 0; i < *count; i++)
        if (!isfinite(out[i]))
            return txe_yaml_fail(matrix, "%s holds a number that is not finite", matrix.key);
    return TXE_OK;
}

static txe_status read_matrix(double *out, int wanted, txe_yaml_value matrix) {
    int count;
    TXE_TRY(read_numbers(out, &count, wanted, matrix));
    if (count == wanted)
        return TXE_OK;
    return txe_yaml_fail(matrix, "%s has %d numbers, and needs %d", matrix.key, count, wanted);
}

static txe_status read_size(txe_calibration *out, sources from) {
    txe_yaml_value width, height, both;
    TXE_TRY(find(&width, from, (spellings){"image_width", "width"}));
    TXE_TRY(find(&height, from, (spellings){"image_height", "height"}));
    TXE_TRY(find(&both, from, (spellings){"image_size", "imageSize"}));
    double size[2] = {};
    if (width.node || height.node) {
        TXE_TRY(txe_yaml_number(&size[0], width));
        TXE_TRY(txe_yaml_number(&size[1], height));
    } else if (both.node) {
        TXE_TRY(read_matrix(size, 2, both));
    }
    for (int i = 0; i < 2; i++)
        if (!(size[i] >= 0 && size[i] <= TXE_MAX_SIDE && size[i] == floor(size[i])))
            return txe_yaml_fail(width.node ? i ? height : width : both,
                                 "%g is not a size in pixels", size[i]);
    out->width = (int)size[0];
    out->height = (int)size[1];
    return TXE_OK;
}

static txe_status read_named_lens(txe_lens *out, txe_yaml_value model) {
    static const struct {
        const char *name;
        txe_lens lens;
    } known[] = {
        {"plumb_bob", TXE_LENS_PLUMB_BOB},          {"radtan", TXE_LENS_PLUMB_BOB},
        {"rational_polynomial", TXE_LENS_RATIONAL}, {"rational", TXE_LENS_RATIONAL},
        {"equidistant", TXE_LENS_FISHEYE},          {"fisheye", TXE_LENS_FISHEYE},
    };
    const char *name;
    TXE_TRY(txe_yaml_text(&name, model));
    for (int i = 0; i < TXE_COUNT(known); i++) {
        *out = known[i].lens;
        if (strcasecmp(name, known[i].name) == 0)
            return TXE_OK;
    }
    return txe_yaml_fail(model,
                         "%s is '%.40s', and must be plumb_bob, rational_polynomial or "
                         "equidistant",
                         model.key, name);
}

static txe_status read_lens(txe_lens *out, sources from, txe_yaml_value distortion, int count) {
    txe_yaml_value model, flag, only_in_ros;
    TXE_TRY(find(&model, from, (spellings){"distortion_model"}));
    TXE_TRY(find(&flag, from, (spellings){"fisheye_model"}));
    TXE_TRY(find(&only_in_ros, from, (spellings){"projection_matrix"}));
    if (model.node)
        return read_named_lens(out, model);
    bool fisheye = false;
    if (flag.node)
        TXE_TRY(txe_yaml_bool(&fisheye, flag));
    else if (count == 4 && !only_in_ros.node)
        return txe_yaml_fail(distortion,
                             "four coefficients fit two lens models; add 'distortion_model: "
                             "fisheye' or 'distortion_model: plumb_bob'");
    *out = fisheye ? TXE_LENS_FISHEYE : TXE_LENS_PLUMB_BOB;
    return TXE_OK;
}

static txe_status read_distortion(txe_calibration *out, sources from, spellings names) {
    txe_yaml_value list;
    double values[MOST_COEFFICIENTS] = {};
    int count;
    TXE_TRY(find(&list, from, names));
    TXE_TRY(read_numbers(values, &count, MOST_COEFFICIENTS, list));
    if (count != 0 && count != 4 && count != 5 && count != 8 && count != 12 && count != 14)
        return txe_yaml_fail(list, "%s has %d numbers, and needs 4, 5 or 8", list.key, count);
    TXE_TRY(read_lens(&out->lens, from, list, count));
    while (count > 0 && values[count - 1] == 0)
        count--;
    if (out->lens == TXE_LENS_FISHEYE && count > 4)
        return txe_yaml_fail(list, "%s has %d numbers, and a fisheye lens has 4", list.key, count);
    if (count > TXE_COUNT(out->distortion))
        return txe_yaml_fail(list,
                             "%s has thin-prism or tilt terms, which are not supported; "
                             "calibrate without them",
                             list.key);
    if (count > 5)
        out->lens = TXE_LENS_RATIONAL;
    memcpy(out->distortion, values, sizeof out->distortion);
    return TXE_OK;
}

static txe_status read_view(txe_calibration *out, sources from, const camera_keys *keys,
                            bool required) {
    txe_yaml_value rotation, projection;
    TXE_TRY(find(&rotation, from, keys->rectification));
    TXE_TRY(find(&projection, from, keys->projection));
    if (required && (!rotation.node || !projection.node))
        return txe_yaml_fail(rotation,
                             "a stereo pair needs %s and %s, as cv::stereoRectify gives "
                             "them",
                             rotation.key, projection.key);
    txe_calibration_keep_view(out);
    /* An R without a P is the camera's pose, and no rectification. */
    if (rotation.node && (projection.node || rotation.key == keys->rectification[0]))
        TXE_TRY(read_matrix(out->rectification, 9, rotation));
    return projection.node ? read_matrix(out->projection, 12, projection) : TXE_OK;
}

static txe_status read_camera(txe_calibration *out, sources from, const camera_keys *keys,
                              bool in_pair) {
    txe_calibration read = {};
    txe_yaml_value camera;
    TXE_TRY(find(&camera, from, keys->camera));
    TXE_TRY(read_matrix(read.camera, 9, camera));
    TXE_TRY(read_size(&read, from));
    TXE_TRY(read_distortion(&read, from, keys->distortion));
    TXE_TRY(read_view(&read, from, keys, in_pair));
    txe_error fault;
    if (txe_calibration_check(&read, &fault) != TXE_OK)
        return txe_yaml_fail(camera, "%s", fault.message);
    *out = read;
    return TXE_OK;
}

txe_status txe_calibration_from_yaml(txe_calibration *out, txe_yaml *yaml) {
    sources from = {yaml, 1};
    txe_yaml_value left;
    TXE_TRY(find(&left, from, pair_keys[0].camera));
    if (left.node && left.node->type != YAML_SCALAR_NODE)
        return txe_yaml_fail(left, "this calibrates a stereo pair, and one camera is wanted");
    return read_camera(out, from, &single_keys, false);
}

txe_status txe_calibration_pair_from_yaml(txe_calibration out[2], txe_yaml *files, int count) {
    sources all = {files, count};
    txe_yaml_value single;
    TXE_TRY(find(&single, all, single_keys.camera));
    if (single.node && count == 1)
        return txe_yaml_fail(single, "this calibrates one camera; give the other's file too");
    txe_calibration pair[2];
    for (int i = 0; i < 2; i++)
        TXE_TRY(single.node ? read_camera(&pair[i], (sources){&files[i], 1}, &single_keys, true)
                            : read_camera(&pair[i], all, &pair_keys[i], true));
    memcpy(out, pair, sizeof pair);
    return TXE_OK;
}

static txe_status check_arguments(const txe_calibration *out, txe_context *ctx, const char *path) {
    if (!ctx)
        return TXE_ERR_ARGUMENT;
    return out && path ? TXE_OK
                       : txe_fail(ctx, TXE_ERR_ARGUMENT, "the calibration or its path is NULL");
}

txe_status txe_calibration_load(txe_calibration *out, txe_context *ctx, const char *path) {
    TXE_TRY(check_arguments(out, ctx, path));
    txe_yaml yaml;
    txe_status status = txe_yaml_load(&yaml, path, txe_error_of(ctx));
    if (status == TXE_OK)
        status = txe_calibration_from_yaml(out, &yaml);
    txe_yaml_free(&yaml);
    return status;
}

txe_status txe_calibration_load_pair(txe_calibration out[2], txe_context *ctx,
                                     const char *first_path, const char *second_path) {
    TXE_TRY(check_arguments(out, ctx, first_path));
    txe_yaml files[2] = {};
    txe_status status = txe_yaml_load(&files[0], first_path, txe_error_of(ctx));
    if (status == TXE_OK && second_path)
        status = txe_yaml_load(&files[1], second_path, txe_error_of(ctx));
    if (status == TXE_OK)
        status = txe_calibration_pair_from_yaml(out, files, second_path ? 2 : 1);
    txe_yaml_free(&files[0]);
    txe_yaml_free(&files[1]);
    return status;
}
