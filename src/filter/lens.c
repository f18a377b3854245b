#include "filter/lens.h"

#include <math.h>

#include "base/layout.h"
#include "core/context.h"

static bool all_finite(const double *values, int count) {
    for (int i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

bool txe_invert_3x3(double inverse[9], const double matrix[9]) {
    double cofactors[9], determinant = 0;
    for (int i = 0; i < 9; i++) {
        const double *upper = matrix + (i / 3 + 1) % 3 * 3, *lower = matrix + (i / 3 + 2) % 3 * 3;
        int left = (i + 1) % 3, right = (i + 2) % 3;
        cofactors[i] = upper[left] * lower[right] - upper[right] * lower[left];
        determinant += i < 3 ? matrix[i] * cofactors[i] : 0;
    }
    for (int i = 0; i < 9; i++)
        inverse[i] = cofactors[i % 3 * 3 + i / 3] / determinant;
    return all_finite(inverse, 9);
}

bool txe_lens_rays(double rays[9], const txe_calibration *calibration) {
    double forward[9] = {};
    for (int i = 0; i < 9; i++)
        for (int k = 0; k < 3; k++)
            forward[i] +=
                calibration->projection[i / 3 * 4 + k] * calibration->rectification[k * 3 + i % 3];
    return txe_invert_3x3(rays, forward);
}

static void bend_fisheye(double point[2], const double *k) {
    double radius = hypot(point[0], point[1]), angle = atan(radius), a2 = angle * angle;
    double bent = angle * (1 + a2 * (k[0] + a2 * (k[1] + a2 * (k[2] + a2 * k[3]))));
    for (int i = 0; i < 2 && radius > 0; i++)
        point[i] *= bent / radius;
}

static void bend_polynomial(double point[2], const double *d, bool rational) {
    double x = point[0], y = point[1], r2 = x * x + y * y;
    double radial = 1 + r2 * (d[0] + r2 * (d[1] + r2 * d[4]));
    if (rational)
        radial /= 1 + r2 * (d[5] + r2 * (d[6] + r2 * d[7]));
    point[0] = x * radial + 2 * d[2] * x * y + d[3] * (r2 + 2 * x * x);
    point[1] = y * radial + 2 * d[3] * x * y + d[2] * (r2 + 2 * y * y);
}

void txe_lens_source(double source[2], const txe_calibration *calibration, const double rays[9],
                     double x, double y) {
    double depth = rays[6] * x + rays[7] * y + rays[8], scale = depth > 0 ? 1 / depth : NAN;
    double point[2] = {(rays[0] * x + rays[1] * y + rays[2]) * scale,
                       (rays[3] * x + rays[4] * y + rays[5]) * scale};
    if (calibration->lens == TXE_LENS_FISHEYE)
        bend_fisheye(point, calibration->distortion);
    else
        bend_polynomial(point, calibration->distortion, calibration->lens == TXE_LENS_RATIONAL);
    const double *camera = calibration->camera;
    source[0] = camera[0] * point[0] + camera[1] * point[1] + camera[2];
    source[1] = camera[4] * point[1] + camera[5];
}

static const char *fault_of(const txe_calibration *calibration) {
    const double *camera = calibration->camera;
    double rays[9];
    if ((unsigned)calibration->lens > TXE_LENS_FISHEYE)
        return "the lens model is unknown";
    if (!all_finite(camera, 9) || !all_finite(calibration->distortion, 8) ||
        !all_finite(calibration->rectification, 9) || !all_finite(calibration->projection, 12))
        return "the calibration holds a number that is not finite";
    if (camera[0] <= 0 || camera[4] <= 0)
        return "the camera is not calibrated: its focal length is not above 0";
    if (camera[3] != 0 || camera[6] != 0 || camera[7] != 0 || camera[8] != 1)
        return "the camera matrix must have the form [fx, 0, cx, 0, fy, cy, 0, 0, 1]";
    return txe_lens_rays(rays, calibration) ? nullptr
                                            : "the rectification or projection matrix is singular";
}

txe_status txe_calibration_check(const txe_calibration *calibration, txe_error *error) {
    const char *fault = calibration ? fault_of(calibration) : "the calibration is NULL";
    if (fault)
        return txe_error_set(error, TXE_ERR_ARGUMENT, "%s", fault);
    bool sized = calibration->width || calibration->height;
    return sized ? txe_check_size(calibration->width, calibration->height, error) : TXE_OK;
}

void txe_calibration_keep_view(txe_calibration *calibration) {
    for (int i = 0; calibration && i < 9; i++) {
        calibration->rectification[i] = i % 4 == 0;
        calibration->projection[i / 3 * 4 + i % 3] = calibration->camera[i];
        calibration->projection[i / 3 * 4 + 3] = 0;
    }
}

/* The image's edges stay put, and they lie half a pixel outside the pixels' centres. */
static void scale_rows(double *matrix, int columns, const double scale[2]) {
    for (int i = 0; i < 2 * columns; i++) {
        double factor = scale[i / columns];
        matrix[i] = matrix[i] * factor + matrix[2 * columns + i % columns] * (factor - 1) / 2;
    }
}

txe_status txe_calibration_scale(txe_calibration *out, txe_context *ctx,
                                 const txe_calibration *calibration, int width, int height) {
    if (!out || !ctx)
        return TXE_ERR_ARGUMENT;
    TXE_TRY(txe_calibration_check(calibration, txe_error_of(ctx)));
    TXE_TRY(txe_check_size(width, height, txe_error_of(ctx)));
    txe_calibration scaled = *calibration;
    if (scaled.width) {
        const double scale[2] = {(double)width / scaled.width, (double)height / scaled.height};
        /* Sizes are whole, so the shorter side may be off by less than a pixel. */
        if (fabs(scale[0] - scale[1]) * txe_min(scaled.width, scaled.height) > 0.75)
            return txe_fail(ctx, TXE_ERR_ARGUMENT,
                            "the calibration is for %dx%d, and the image is %dx%d, which has "
                            "another aspect ratio; calibrate at the size that you use",
                            scaled.width, scaled.height, width, height);
        scale_rows(scaled.camera, 3, scale);
        scale_rows(scaled.projection, 4, scale);
    }
    bool off_centre =
        fabs(scaled.camera[2] / width - 0.5) > 0.2 || fabs(scaled.camera[5] / height - 0.5) > 0.2;
    if (!scaled.width && off_centre)
        txe_warn(ctx,
                 "the calibration states no size, and its centre (%.0f, %.0f) does not suit %dx%d; "
                 "give it image_width and image_height",
                 scaled.camera[2], scaled.camera[5], width, height);
    scaled.width = width;
    scaled.height = height;
    *out = scaled;
    return TXE_OK;
}
