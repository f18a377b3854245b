#include "filter/separable.h"

#include "core/draw.h"
#include "shaders.h"

/* Beyond this radius, a sum in 16-bit floats can drift by more than a level allows. */
enum {
    MOST_FP16_RADIUS = 3
};

/* Along a packed row one fetch brings four taps, which from here on pays for two more passes. */
enum {
    LEAST_RADIUS_TO_TURN = 12
};

static txe_status blur_3x3(txe_image *dst, const txe_image *src, float across, float down,
                           txe_border border) {
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_gaussian3,
        .dst = dst,
        .inputs = {{"src", src}},
        .uniforms = {TXE_UNIFORM("side_weight", across, down)},
        .border = border,
    });
}

static txe_status blur_packed_rows(txe_image *dst, const txe_image *src, const txe_taps *taps,
                                   txe_border border) {
    int texels = txe_divide_up(taps->radius, 4), centre = 4 * (texels + 1);
    float weights[2 * (TXE_MAX_RADIUS + 5)] = {};
    for (int i = 0; i <= taps->radius; i++)
        weights[centre - i] = weights[centre + i] = taps->weights[i];
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_blur_across,
        .dst = dst,
        .inputs = {{"src", src}},
        .defines = {{"RADIUS", taps->radius}},
        .uniforms = {{"weights", weights, 2 * centre}},
        .border = border,
        .reach_x = taps->radius,
    });
}

static txe_status blur_line(txe_image *dst, const txe_image *src, const txe_taps *taps, bool down,
                            txe_border border) {
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_blur_line,
        .dst = dst,
        .inputs = {{"src", src}},
        .defines = {{"RADIUS", taps->radius}},
        .uniforms = {{"weights", taps->weights, taps->radius + 1}},
        .border = border,
        .reach_x = down ? 0 : taps->radius,
        .reach_y = down ? taps->radius : 0,
    });
}

static txe_status turn(txe_image *image) {
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_blur_turn,
        .dst = image,
        .shape = {TXE_FORMAT_GREY, image->shape.height, image->shape.width},
        .inputs = {{"src", image}},
    });
}

static txe_status blur_down(txe_image *image, const txe_taps *taps, txe_border border) {
    if (image->shape.format != TXE_FORMAT_GREY || taps->radius < LEAST_RADIUS_TO_TURN)
        return blur_line(image, image, taps, true, border);
    TXE_TRY(turn(image));
    TXE_TRY(blur_packed_rows(image, image, taps, border));
    return turn(image);
}

txe_status txe_separable(txe_image *dst, const txe_image *src, const txe_taps *across,
                         const txe_taps *down, txe_border border) {
    int radius = txe_max(across->radius, down->radius);
    if (radius > MOST_FP16_RADIUS && !txe_has(src->ctx, TXE_FEATURE_HIGHP))
        return txe_fail(src->ctx, TXE_ERR_UNSUPPORTED,
                        "this GPU computes fragments in 16 bits, which is right for sizes up to %d",
                        2 * MOST_FP16_RADIUS + 1);
    if (radius == 1)
        return blur_3x3(dst, src, across->radius ? across->weights[1] : 0,
                        down->radius ? down->weights[1] : 0, border);

    if (across->radius == 0)
        txe_image_share(dst, src);
    else if (src->shape.format == TXE_FORMAT_GREY)
        TXE_TRY(blur_packed_rows(dst, src, across, border));
    else
        TXE_TRY(blur_line(dst, src, across, false, border));
    return down->radius ? blur_down(dst, down, border) : TXE_OK;
}
