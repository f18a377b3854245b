#include "filter/separable.h"

#include <math.h>

#include "core/draw.h"
#include "filter/window.h"
#include "shaders.h"

/* Texture units place a fetch to 1/256 of a texel. That error is harmless only when the weight
 * is spread out, which is also when pairing pays. */
#define FILTER_STEPS 256.0F
#define MOST_CENTRE_WEIGHT_FOR_PAIRS 0.3F

/* Beyond this radius, a sum in 16-bit floats can drift by more than a level allows. */
enum {
    MOST_FP16_RADIUS = 3
};

static txe_status blur_3x3(txe_image *dst, const txe_image *src, float across, float down,
                           txe_border border) {
    bool linear = down == 0.25F && txe_can_filter_half_rows(src->ctx, border);
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_gaussian3,
        .dst = dst,
        .inputs = {{"src", src}},
        .linear = linear,
        .uniforms = {TXE_UNIFORM("side_weight", across, down)},
        .border = border,
    });
}

static txe_status blur_packed_rows(txe_image *dst, const txe_image *src, const txe_taps *taps,
                                   txe_border border) {
    int texels = txe_divide_up(taps->radius, 4), centre = 4 * (texels + 1);
    float weights[2 * (TXE_MAX_RADIUS + 5)] = {0};
    for (int i = 0; i <= taps->radius; i++)
        weights[centre - i] = weights[centre + i] = taps->weights[i];
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_blur_across,
        .dst = dst,
        .inputs = {{"src", src}},
        .defines = {{"TEXELS", texels}},
        .uniforms = {{"weights", weights, 2 * centre}},
        .border = border,
        .reach_x = taps->radius,
    });
}

/* Each pair of taps as the distance and weight of one filtered fetch. Returns the floats used. */
static int pair_up(float *pairs, const txe_taps *taps) {
    int count = 0;
    for (int i = 1; i <= taps->radius; i += 2) {
        float far = i < taps->radius ? taps->weights[i + 1] : 0, both = taps->weights[i] + far;
        pairs[count++] = (float)i + roundf(far / both * FILTER_STEPS) / FILTER_STEPS;
        pairs[count++] = both;
    }
    return count;
}

static txe_status blur_line(txe_image *dst, const txe_image *src, const txe_taps *taps, bool down,
                            txe_border border) {
    bool paired = txe_has(src->ctx, TXE_FEATURE_EXACT_LINEAR) &&
                  taps->weights[0] < MOST_CENTRE_WEIGHT_FOR_PAIRS;
    float pairs[TXE_MAX_RADIUS + 1];
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_blur_line,
        .dst = dst,
        .inputs = {{"src", src}},
        .linear = paired,
        .defines = {{"RADIUS", taps->radius}},
        .uniforms = {{"centre_weight", taps->weights, 1},
                     {"weights", taps->weights + 1, taps->radius},
                     {"pairs", pairs, paired ? pair_up(pairs, taps) : 0}},
        .border = border,
        .reach_x = down ? 0 : taps->radius,
        .reach_y = down ? taps->radius : 0,
    });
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
    return down->radius ? blur_line(dst, dst, down, true, border) : TXE_OK;
}
