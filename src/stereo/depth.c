/* What a disparity image means: metres, and colours for the eye. */
#include <math.h>

#include <texeleye/catalog.h>

#include "core/transfer.h"
#include "shaders.h"
#include "stereo/job.h"

#define TAKES_DISPARITY TXE_FORMAT_BIT(TXE_FORMAT_GREY16)

/* Rectified cameras agree on their focal length and their rows to within this many pixels. */
constexpr double MOST_DISAGREEMENT = 0.5;

txe_status txe_stereo_rig_of(txe_stereo_rig *out, txe_context *ctx, const txe_calibration pair[2],
                             int width, int height) {
    if (!ctx)
        return TXE_ERR_ARGUMENT;
    if (!out || !pair)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "stereo: the rig or the calibration is NULL");
    txe_calibration scaled[2];
    for (int i = 0; i < 2; i++)
        TXE_TRY(txe_calibration_scale(&scaled[i], ctx, &pair[i], width, height));
    const double *left = scaled[0].projection, *right = scaled[1].projection;
    double baseline = left[3] / left[0] - right[3] / right[0];
    if (baseline < 0)
        return txe_fail(ctx, TXE_ERR_DATA,
                        "stereo: the calibration puts the second camera %g m to the left of the "
                        "first; give the left camera first",
                        -baseline);
    if (!(baseline > 0))
        return txe_fail(ctx, TXE_ERR_DATA,
                        "stereo: the calibration has no horizontal baseline (P[0][3] of the right "
                        "camera); calibrate the two cameras as a pair, side by side");
    if (!(fabs(left[0] - right[0]) <= MOST_DISAGREEMENT &&
          fabs(left[5] - right[5]) <= MOST_DISAGREEMENT &&
          fabs(left[6] - right[6]) <= MOST_DISAGREEMENT))
        return txe_fail(ctx, TXE_ERR_DATA,
                        "stereo: the two projection matrices differ in focal length or centre row, "
                        "so they are not from one stereo calibration");
    *out = (txe_stereo_rig){left[0], left[5], left[2], left[6], baseline, right[2] - left[2]};
    return TXE_OK;
}

static txe_status check_rig(txe_context *ctx, const txe_stereo_rig *rig) {
    if (rig && rig->focal_x > 0 && rig->focal_y > 0 && rig->baseline > 0 &&
        isfinite(rig->focal_x + rig->focal_y + rig->baseline + rig->centre_x + rig->centre_y +
                 rig->offset))
        return TXE_OK;
    return txe_fail(ctx, TXE_ERR_ARGUMENT,
                    "depth: it needs a rig of finite numbers, with focal lengths and a baseline "
                    "above 0");
}

static float depth_of(int stored, const txe_stereo_rig *rig) {
    /* 1 stands for a known disparity of 0. */
    double shift = (stored > 1 ? (double)stored / TXE_DISPARITY_SCALE : 0) + rig->offset;
    return stored && shift > 0 ? (float)(rig->focal_x * rig->baseline / shift) : NAN;
}

txe_status txe_stereo_depth(float *metres, const txe_image *disparity, int first_row, int row_count,
                            const txe_stereo_rig *rig) {
    if (!disparity)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = disparity->ctx;
    TXE_TRY(txe_check_source(ctx, "depth", disparity, TAKES_DISPARITY));
    TXE_TRY(check_rig(ctx, rig));
    int width = disparity->shape.width, height = disparity->shape.height;
    if (!metres || first_row < 0 || row_count < 1 || row_count > height - first_row)
        return txe_fail(ctx, TXE_ERR_ARGUMENT,
                        "depth: it needs room for %d rows from row %d, within the image's %d",
                        row_count, first_row, height);

    /* The texels take no more room than the floats, so they are widened in place from the end. */
    size_t columns = txe_columns(disparity->shape);
    TXE_TRY(txe_read_region(metres, disparity, (txe_rect){0, first_row, (int)columns, row_count}));
    const uint8_t *bytes = (const uint8_t *)metres;
    for (int y = row_count - 1; y >= 0; y--) {
        for (int x = width - 1; x >= 0; x--) {
            const uint8_t *pixel = bytes + 4 * columns * y + 2 * (size_t)x;
            metres[(size_t)y * width + x] = depth_of(pixel[0] | pixel[1] << 8, rig);
        }
    }
    return TXE_OK;
}

txe_status txe_disparity_colours(txe_image *dst, const txe_image *disparity,
                                 const txe_stereo_opts *opts) {
    if (!dst)
        return disparity
                   ? txe_fail(disparity->ctx, TXE_ERR_ARGUMENT, "colours: the destination is NULL")
                   : TXE_ERR_ARGUMENT;
    txe_stereo_opts checked;
    TXE_TRY(txe_check_source(dst->ctx, "colours", disparity, TAKES_DISPARITY));
    TXE_TRY(txe_bp_check_opts(&checked, dst->ctx, opts));
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_stereo_colours,
        .dst = dst,
        .shape = {TXE_FORMAT_COLOUR, disparity->shape.width, disparity->shape.height},
        .inputs = {{"src", disparity}},
        .uniforms = {TXE_UNIFORM("range", checked.min_disparity * TXE_DISPARITY_SCALE,
                                 1.0F / ((checked.disparities - 1) * TXE_DISPARITY_SCALE))},
    });
}
