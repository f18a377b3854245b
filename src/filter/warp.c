#include <texeleye/geometry.h>

#include <math.h>

#include "core/draw.h"
#include "core/operation.h"
#include "filter/lens.h"
#include "shaders.h"

constexpr double LARGEST_NUMBER = 1e9;

/* How the path through corners a, a + 1 and a + 2 turns: twice their triangle's area. */
static double turn_at(const float *corners, int a) {
    const float *p = corners + a % 4 * 2, *q = corners + (a + 1) % 4 * 2;
    const float *r = corners + (a + 2) % 4 * 2;
    return ((double)q[0] - p[0]) * (r[1] - p[1]) - ((double)q[1] - p[1]) * (r[0] - p[0]);
}

static bool is_convex(const float *corners) {
    for (int i = 0; i < 3; i++)
        if (turn_at(corners, i) * turn_at(corners, i + 1) <= 0)
            return false;
    return true;
}

/* A corner's homogeneous weight is the area of the triangle that the other three make. */
static void from_corners(double to_source[9], const float *corners, txe_shape shape) {
    double origin = turn_at(corners, 1), right = turn_at(corners, 2), down = turn_at(corners, 0);
    for (int i = 0; i < 3; i++) {
        double start = origin * (i < 2 ? corners[i] : 1);
        double *row = to_source + 3 * i;
        row[0] = (right * (i < 2 ? corners[2 + i] : 1) - start) / txe_max(shape.width - 1, 1);
        row[1] = (down * (i < 2 ? corners[6 + i] : 1) - start) / txe_max(shape.height - 1, 1);
        row[2] = start;
    }
}

static bool from_matrix(double to_source[9], txe_list given) {
    double matrix[9] = {[8] = 1};
    for (int i = 0; i < given.count; i++)
        matrix[i] = given.values[i];
    return txe_invert_3x3(to_source, matrix);
}

static txe_status apply(txe_image *dst, const txe_image *src, const void *any_opts) {
    const txe_warp_opts *opts = any_opts;
    txe_shape shape = {src->shape.format, opts->width ? opts->width : src->shape.width,
                       opts->height ? opts->height : src->shape.height};
    double to_source[9], largest = 0;
    if (opts->corners.count)
        from_corners(to_source, opts->corners.values, shape);
    else
        from_matrix(to_source, opts->matrix);
    /* A homography's scale is free, and a float's range is not. */
    for (int i = 0; i < 9; i++)
        largest = fmax(largest, fabs(to_source[i]));
    float rows[9];
    for (int i = 0; i < 9; i++)
        rows[i] = (float)ldexp(to_source[i], -ilogb(largest));
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_warp,
        .dst = dst,
        .shape = shape,
        .inputs = {{"src", src}},
        .linear = txe_has(src->ctx, TXE_FEATURE_EXACT_LINEAR),
        .uniforms = {{"to_source", rows, 9}},
        .border = TXE_BORDER_CONSTANT,
    });
}

static const char *fault_of(const txe_warp_opts *opts) {
    double inverse[9];
    if (!opts->matrix.count == !opts->corners.count)
        return "give either matrix or corners";
    if (opts->corners.count && opts->corners.count != 8)
        return "corners needs 8 numbers: x and y of four points";
    if (opts->corners.count)
        return is_convex(opts->corners.values) ? nullptr
                                               : "corners must go in order around a convex shape";
    if (opts->matrix.count != 6 && opts->matrix.count != 9)
        return "matrix needs 9 numbers, or 6 for an affine one";
    return from_matrix(inverse, opts->matrix) ? nullptr : "the matrix has no inverse";
}

static txe_status check(txe_context *ctx, const void *opts) {
    const char *fault = fault_of(opts);
    return fault ? txe_fail(ctx, TXE_ERR_ARGUMENT, "warp: %s", fault) : TXE_OK;
}

static const txe_option options[] = {
    TXE_OPTION(LIST, txe_warp_opts, matrix, .help = "3x3 or 2x3, from the source to the result",
               .min = -LARGEST_NUMBER, .max = LARGEST_NUMBER),
    TXE_OPTION(LIST, txe_warp_opts, corners,
               .help = "or x and y of the four points that become the corners, clockwise from the "
                       "top left",
               .min = -LARGEST_NUMBER, .max = LARGEST_NUMBER),
    TXE_OPTION(INT, txe_warp_opts, width, .help = "0 is the source's", .max = TXE_MAX_SIDE),
    TXE_OPTION(INT, txe_warp_opts, height, .help = "0 is the source's", .max = TXE_MAX_SIDE),
};

const txe_op txe_op_warp = {
    .info = {"warp", "Change the perspective, as cv::warpPerspective", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT,
             .examples = {"warp:corners=[100,80,200,80,290,250,10,250]:width=200:height=300",
                          "warp:matrix=[1,0.2,-20,0,1.1,5,0,0.0004,1]"}},
    .opts_size = sizeof(txe_warp_opts),
    .apply = apply,
    .check = check,
};

TXE_DEFINE_FILTER(warp)
