#include "core/convert.h"

#include "core/draw.h"
#include "shaders.h"

/* OpenCV's BT.601 weights, which floats hold exactly. */
static const float luma_weights[3] = {9798.0F / 32768, 19235.0F / 32768, 3735.0F / 32768};

typedef struct {
    float red, green, blue;              /* Their shares of the luma. */
    float black, luma_span, chroma_span; /* The spans are fractions of 255. */
} yuv_model;

static yuv_model model_of(const txe_view *view) {
    bool limited = txe_view_is_limited(view), bt709 = view->matrix == TXE_YUV_BT709;
    float red = bt709 ? 0.2126F : 0.299F, blue = bt709 ? 0.0722F : 0.114F;
    return (yuv_model){red,
                       1 - red - blue,
                       blue,
                       limited ? 16.0F : 0.0F,
                       limited ? 219.0F / 255 : 1.0F,
                       limited ? 224.0F / 255 : 1.0F};
}

txe_format txe_format_for(txe_layout layout, bool grey) {
    txe_family family = txe_layout_describe(layout)->family;
    if (family == TXE_FAMILY_NUMBER)
        return layout == TXE_LAYOUT_GREY16 ? TXE_FORMAT_GREY16 : TXE_FORMAT_INT24;
    return grey || family == TXE_FAMILY_GREY ? TXE_FORMAT_GREY : TXE_FORMAT_COLOUR;
}

int txe_planes_needed(txe_layout layout, bool grey) {
    return grey ? 1 : txe_layout_describe(layout)->plane_count;
}

bool txe_planes_fit(const txe_context *ctx, const txe_view *view) {
    txe_plane largest = txe_view_plane(view, 0);
    return txe_fits_texture(ctx, (txe_shape){TXE_FORMAT_GREY, largest.row_bytes, largest.rows});
}

static void share_as(txe_image *dst, const txe_image *src, txe_shape shape) {
    txe_image_share(dst, src);
    dst->shape = shape;
}

/* A grey image whose pixels are each a weighted sum over a block of another's, plus weights[3]. */
static txe_status weigh(txe_image *dst, const txe_image *src, const float weights[4], int block_x,
                        int block_y) {
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_weigh,
        .dst = dst,
        .shape = {TXE_FORMAT_GREY, txe_divide_up(src->shape.width, block_x),
                  txe_divide_up(src->shape.height, block_y)},
        .inputs = {{"src", src}},
        .defines = {{"BLOCK_X", block_x}, {"BLOCK_Y", block_y}},
        .uniforms = {{"weights", weights, 4}},
    });
}

txe_status txe_luma(txe_image *dst, const txe_image *src) {
    return weigh(dst, src, (float[]){luma_weights[0], luma_weights[1], luma_weights[2], 0}, 1, 1);
}

/* Passes for the shaders that include lib/layout.glsl. */
static txe_pass layout_pass(const txe_shader *shader, txe_image *dst, txe_shape shape,
                            const txe_image *src, const txe_layout_info *info) {
    return (txe_pass){
        .shader = shader,
        .dst = dst,
        .shape = shape,
        .inputs = {{"src", src}},
        .defines = {{"TXE_KEEP_ALPHA", 1},
                    {"PIXEL_BYTES", info->pixel_bytes},
                    {"PLANES", info->plane_count},
                    {"FIRST", info->order[0]},
                    {"SECOND", info->order[1]},
                    {"THIRD", info->order[2]},
                    {"ALPHA", info->order[3]}},
    };
}

txe_status txe_to_colour(txe_image *dst, const txe_image *src) {
    txe_shape shape = {TXE_FORMAT_COLOUR, src->shape.width, src->shape.height};
    if (src->shape.format == TXE_FORMAT_COLOUR) {
        txe_image_share(dst, src);
        return TXE_OK;
    }
    txe_pass pass =
        layout_pass(&txe_shader_pack_rgb, dst, shape, src, txe_layout_describe(TXE_LAYOUT_RGBA));
    return txe_draw(&pass);
}

static txe_status unpack_yuv(txe_pass pass, const txe_image *planes, const txe_view *view) {
    const txe_layout_info *info = txe_layout_describe(view->layout);
    yuv_model model = model_of(view);
    float red = 2 * (1 - model.red) / model.chroma_span;
    float blue = 2 * (1 - model.blue) / model.chroma_span;
    const txe_uniform uniforms[] = {
        TXE_UNIFORM("luma_range", model.black, 1 / model.luma_span),
        TXE_UNIFORM("chroma_gains", red, -red * model.red / model.green,
                    -blue * model.blue / model.green, blue),
        TXE_UNIFORM("chroma_scale", 1.0F / (float)info->chroma_step_x,
                    1.0F / (float)info->chroma_step_y),
    };
    for (int i = 0; i < TXE_COUNT(uniforms); i++)
        pass.uniforms[i] = uniforms[i];
    for (int i = 1; i < info->plane_count; i++)
        pass.inputs[i] = (txe_input){i == 1 ? "chroma" : "chroma_v", &planes[i]};
    pass.shader = &txe_shader_unpack_yuv;
    return txe_draw(&pass);
}

static txe_status unpack_grey(txe_pass pass, const txe_image *plane, const txe_view *view) {
    const txe_layout_info *info = txe_layout_describe(view->layout);
    if (info->pixel_bytes > 1) {
        pass.shader = &txe_shader_unpack_grey;
        pass.uniforms[0] = (txe_uniform){"weights", luma_weights, 3};
        TXE_TRY(txe_draw(&pass));
        plane = pass.dst;
    }
    if (!txe_view_is_limited(view)) {
        txe_image_share(pass.dst, plane);
        return TXE_OK;
    }
    yuv_model model = model_of(view);
    return txe_map(pass.dst, plane,
                   (txe_pixel_function){&txe_shader_rescale,
                                        {1 / model.luma_span, -model.black / model.luma_span}});
}

txe_status txe_unpack(txe_image *dst, txe_image planes[TXE_MAX_PLANES], const txe_view *view,
                      bool grey) {
    const txe_layout_info *info = txe_layout_describe(view->layout);
    txe_shape shape = {txe_format_for(view->layout, grey), view->width, view->height};
    txe_pass pass = layout_pass(&txe_shader_unpack_rgb, dst, shape, &planes[0], info);
    if (shape.format == TXE_FORMAT_GREY)
        return unpack_grey(pass, &planes[0], view);
    if (info->family == TXE_FAMILY_YUV)
        return unpack_yuv(pass, planes, view);
    if (info->family == TXE_FAMILY_RGB && view->layout != TXE_LAYOUT_RGBA)
        return txe_draw(&pass);
    share_as(dst, &planes[0], shape);
    return TXE_OK;
}

static txe_status pack_luma(txe_image *plane, const txe_image *src, const txe_view *view) {
    yuv_model model = model_of(view);
    float span = model.luma_span;
    if (src->shape.format == TXE_FORMAT_COLOUR) {
        if (view->layout == TXE_LAYOUT_GREY && !txe_view_is_limited(view))
            return txe_luma(plane, src);
        return weigh(
            plane, src,
            (float[]){model.red * span, model.green * span, model.blue * span, model.black}, 1, 1);
    }
    if (txe_view_is_limited(view))
        return txe_map(plane, src, (txe_pixel_function){&txe_shader_rescale, {span, model.black}});
    txe_image_share(plane, src);
    return TXE_OK;
}

static txe_status pack_chroma(txe_image *planes, const txe_image *src, const txe_view *view) {
    const txe_layout_info *info = txe_layout_describe(view->layout);
    yuv_model model = model_of(view);
    /* A grey image has no chroma. */
    float span = src->shape.format == TXE_FORMAT_COLOUR ? model.chroma_span / 2 : 0;
    float u = span / (1 - model.blue), v = span / (1 - model.red);
    const float weights[2][4] = {{-model.red * u, -model.green * u, span, 128},
                                 {span, -model.green * v, -model.blue * v, 128}};
    for (int i = 0; i < 2; i++)
        TXE_TRY(weigh(&planes[i + 1], src, weights[i], info->chroma_step_x, info->chroma_step_y));
    return TXE_OK;
}

txe_status txe_pack(txe_image planes[TXE_MAX_PLANES], const txe_image *src, const txe_view *view) {
    const txe_layout_info *info = txe_layout_describe(view->layout);
    txe_format format = src->shape.format;
    bool eight_bit = format == TXE_FORMAT_GREY || format == TXE_FORMAT_COLOUR;
    bool possible = info->family == TXE_FAMILY_NUMBER
                        ? format == txe_format_for(view->layout, false)
                        : eight_bit && (info->family != TXE_FAMILY_YUV || info->plane_count == 3);
    if (!possible)
        return txe_fail(src->ctx, TXE_ERR_ARGUMENT, "a %s image cannot be downloaded as %s",
                        txe_format_name(format), info->name);

    if (info->family == TXE_FAMILY_GREY || info->family == TXE_FAMILY_YUV) {
        TXE_TRY(pack_luma(&planes[0], src, view));
        return info->plane_count > 1 ? pack_chroma(planes, src, view) : TXE_OK;
    }
    txe_shape bytes = {TXE_FORMAT_GREY, src->shape.width * info->pixel_bytes, src->shape.height};
    if (format == txe_format_for(view->layout, false) &&
        (!eight_bit || view->layout == TXE_LAYOUT_RGBA)) {
        share_as(&planes[0], src, bytes);
        return TXE_OK;
    }
    txe_pass pass = layout_pass(&txe_shader_pack_rgb, &planes[0], bytes, src, info);
    return txe_draw(&pass);
}
