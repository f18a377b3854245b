#include <texeleye/calibration.h>

#include <math.h>
#include <stdlib.h>

#include "core/draw.h"
#include "core/operation.h"
#include "core/transfer.h"
#include "filter/lens.h"
#include "shaders.h"

/* The map holds each pixel's shift as two 16-bit numbers, in OpenCV's steps of 1/32 pixel. A
 * shift past 1024 pixels makes the steps coarser. remap.frag has the same constants. */
constexpr double FINEST_STEPS = 32.0;
enum {
    UNSEEN = 0,
    NO_SHIFT = 32768
};

struct txe_undistorter {
    txe_context *ctx;
    txe_calibration calibration;
    txe_shape shape; /* Of the images that the map is for. */
    double steps;    /* In a pixel. */
    /* One for each lane, so that the map fits in a texture whenever the image does. */
    txe_image shifts[4];
};

txe_status txe_undistorter_create(txe_undistorter **out, txe_context *ctx,
                                  const txe_calibration *calibration) {
    if (!out || !ctx)
        return TXE_ERR_ARGUMENT;
    *out = nullptr;
    TXE_TRY(txe_calibration_check(calibration, txe_error_of(ctx)));
    txe_undistorter *map = malloc(sizeof *map);
    if (!map)
        return txe_fail_memory(ctx);
    *map = (txe_undistorter){.ctx = ctx, .calibration = *calibration};
    for (int i = 0; i < TXE_COUNT(map->shifts); i++)
        map->shifts[i] = txe_image_empty(ctx);
    *out = map;
    return TXE_OK;
}

static void forget_map(txe_undistorter *map) {
    map->shape = (txe_shape){};
    for (int i = 0; i < TXE_COUNT(map->shifts); i++)
        txe_image_reset(&map->shifts[i]);
}

void txe_undistorter_destroy(txe_undistorter *undistorter) {
    if (undistorter)
        forget_map(undistorter);
    free(undistorter);
}

/* Fills one plane after another. False if a shift does not fit. */
static bool encode_shifts(uint16_t (*codes)[2], const txe_calibration *lens, txe_shape shape,
                          double steps) {
    int lanes = txe_lanes(shape.format), columns = txe_columns(shape);
    double rays[9], source[2];
    txe_lens_rays(rays, lens);
    for (int y = 0; y < shape.height; y++) {
        for (int x = 0; x < shape.width; x++) {
            txe_lens_source(source, lens, rays, x, y);
            bool seen = source[0] > -1 && source[0] < shape.width && source[1] > -1 &&
                        source[1] < shape.height;
            uint16_t *code = codes[((size_t)(x % lanes) * shape.height + y) * columns + x / lanes];
            for (int axis = 0; axis < 2; axis++) {
                double shift = rint((source[axis] - (axis ? y : x)) * steps);
                if (seen && fabs(shift) >= NO_SHIFT)
                    return false;
                code[axis] = seen ? (uint16_t)(NO_SHIFT + shift) : UNSEEN;
            }
        }
    }
    return true;
}

static txe_status make_map(txe_undistorter *map, txe_shape shape) {
    txe_calibration lens;
    TXE_TRY(txe_check_fits_texture(map->ctx, shape));
    TXE_TRY(txe_calibration_scale(&lens, map->ctx, &map->calibration, shape.width, shape.height));
    txe_shape plane = {TXE_FORMAT_TEXELS, txe_columns(shape), shape.height};
    size_t texels = (size_t)plane.width * plane.height;
    int lanes = txe_lanes(shape.format);
    uint16_t (*codes)[2] = calloc(texels * lanes, sizeof *codes);
    if (!codes)
        return txe_fail_memory(map->ctx);

    forget_map(map);
    map->steps = FINEST_STEPS;
    while (!encode_shifts(codes, &lens, shape, map->steps))
        map->steps /= 2;
    txe_status status = TXE_OK;
    for (int i = 0; i < lanes && status == TXE_OK; i++)
        status = txe_write_texels(&map->shifts[i], plane, codes + i * texels, 0);
    free(codes);
    if (status == TXE_OK)
        map->shape = shape;
    return status;
}

txe_status txe_undistort(txe_image *dst, const txe_image *src, txe_undistorter *undistorter) {
    if (!undistorter)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = undistorter->ctx;
    TXE_TRY(txe_check_source(ctx, "undistort", src, TXE_TAKES_8_BIT));
    if (!dst || dst->ctx != ctx)
        return txe_fail(ctx, TXE_ERR_ARGUMENT,
                        "undistort: the destination is NULL, or belongs to another context");
    if (!txe_same_shape(src->shape, undistorter->shape))
        TXE_TRY(make_map(undistorter, src->shape));

    static const char *const names[] = {"shifts0", "shifts1", "shifts2", "shifts3"};
    txe_pass pass = {
        .shader = &txe_shader_remap,
        .dst = dst,
        .inputs = {{"src", src}},
        .uniforms = {TXE_UNIFORM("shift_step", 1 / undistorter->steps)},
        .linear = txe_has(ctx, TXE_FEATURE_EXACT_LINEAR),
        .border = TXE_BORDER_CONSTANT,
    };
    for (int i = 0; i < txe_lanes(src->shape.format); i++)
        pass.inputs[1 + i] = (txe_input){names[i], &undistorter->shifts[i]};
    return txe_draw(&pass);
}
