/* Crop, flip and rotate. */
#include <texeleye/geometry.h>

#include <math.h>

#include "core/draw.h"
#include "core/operation.h"
#include "shaders.h"

static txe_status reframe(txe_image *dst, const txe_image *src, txe_rect part, bool mirror_x,
                          bool mirror_y) {
    int lanes = txe_lanes(src->shape.format);
    /* The leftmost source pixel of our first texel. In a narrow image it may be below 0. */
    int x = mirror_x ? part.x + part.width - lanes : part.x, shift = (x + lanes) % lanes;
    int column = (x - shift) / lanes, row = mirror_y ? part.y + part.height - 1 : part.y;
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_reframe,
        .dst = dst,
        .shape = {src->shape.format, part.width, part.height},
        .inputs = {{"src", src}},
        .defines = {{"SHIFT", shift}, {"MIRROR", mirror_x && lanes > 1}},
        .uniforms = {TXE_UNIFORM("origin", column + 0.5F, row + 0.5F),
                     TXE_UNIFORM("direction", mirror_x ? -1 : 1, mirror_y ? -1 : 1)},
    });
}

static txe_status crop(txe_image *dst, const txe_image *src, const void *any_opts) {
    const txe_crop_opts *opts = any_opts;
    int room_x = src->shape.width - opts->x, room_y = src->shape.height - opts->y;
    txe_rect part = {opts->x, opts->y, opts->width ? opts->width : txe_max(room_x, 1),
                     opts->height ? opts->height : txe_max(room_y, 1)};
    if (part.width > room_x || part.height > room_y)
        return txe_fail(src->ctx, TXE_ERR_ARGUMENT,
                        "crop: %dx%d at (%d, %d) does not lie inside the image, which is %dx%d",
                        part.width, part.height, part.x, part.y, src->shape.width,
                        src->shape.height);
    return reframe(dst, src, part, false, false);
}

static const txe_option crop_options[] = {
    TXE_OPTION(INT, txe_crop_opts, x, .help = "the first column", .max = TXE_MAX_SIDE - 1),
    TXE_OPTION(INT, txe_crop_opts, y, .help = "the first row", .max = TXE_MAX_SIDE - 1),
    TXE_OPTION(INT, txe_crop_opts, width, .help = "0 reaches the edge", .max = TXE_MAX_SIDE),
    TXE_OPTION(INT, txe_crop_opts, height, .help = "0 reaches the edge", .max = TXE_MAX_SIDE),
};

const txe_op txe_op_crop = {
    .info = {"crop", "Keep a rectangle", TXE_OPTIONS(crop_options), .formats = TXE_TAKES_8_BIT,
             .examples = {"crop:x=10:y=5:width=50:height=20"}},
    .opts_size = sizeof(txe_crop_opts),
    .apply = crop,
};

TXE_DEFINE_FILTER(crop)

static txe_status flip(txe_image *dst, const txe_image *src, const void *opts) {
    txe_flip_direction direction = ((const txe_flip_opts *)opts)->direction;
    return reframe(dst, src, (txe_rect){0, 0, src->shape.width, src->shape.height},
                   direction != TXE_FLIP_VERTICAL, direction != TXE_FLIP_HORIZONTAL);
}

static const txe_word directions[] = {{"horizontal", TXE_FLIP_HORIZONTAL},
                                      {"vertical", TXE_FLIP_VERTICAL},
                                      {"both", TXE_FLIP_BOTH},
                                      {}};

static const txe_option flip_options[] = {
    TXE_OPTION(CHOICE, txe_flip_opts, direction, .help = "horizontal swaps left and right",
               .words = directions),
};

const txe_op txe_op_flip = {
    .info = {"flip", "Mirror the image", TXE_OPTIONS(flip_options), .formats = TXE_TAKES_8_BIT,
             .examples = {"flip", "flip:direction=vertical"}},
    .opts_size = sizeof(txe_flip_opts),
    .apply = flip,
};

TXE_DEFINE_FILTER(flip)

static txe_status quarter_turn(txe_image *dst, const txe_image *src, bool clockwise) {
    txe_shape from = src->shape;
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_quarter_turn,
        .dst = dst,
        .shape = {from.format, from.height, from.width},
        .inputs = {{"src", src}},
        .uniforms = {TXE_UNIFORM("origin", clockwise ? 0 : from.width - 1,
                                 clockwise ? from.height - 1 : 0),
                     TXE_UNIFORM("direction", clockwise ? 1 : -1, clockwise ? -1 : 1)},
    });
}

static txe_status turn_freely(txe_image *dst, const txe_image *src, double radians) {
    double c = cos(radians), s = sin(radians), w = src->shape.width, h = src->shape.height;
    double width = round(w * fabs(c) + h * fabs(s)), height = round(w * fabs(s) + h * fabs(c));
    /* The centre goes to the centre. */
    double x = (width - 1 - c * (w - 1) + s * (h - 1)) / 2;
    double y = (height - 1 - s * (w - 1) - c * (h - 1)) / 2;
    const float matrix[] = {c, -s, x, s, c, y};
    txe_warp_opts warp = {.matrix = {matrix, 6}, .width = (int)width, .height = (int)height};
    return txe_warp(dst, src, &warp);
}

static txe_status rotate(txe_image *dst, const txe_image *src, const void *opts) {
    double degrees = fmod(((const txe_rotate_opts *)opts)->degrees + 360.0, 360);
    if (degrees == 90 || degrees == 270)
        return quarter_turn(dst, src, degrees == 90);
    if (degrees == 180)
        return flip(dst, src, &(txe_flip_opts){TXE_FLIP_BOTH});
    if (degrees != 0)
        return turn_freely(dst, src, degrees * M_PI / 180);
    txe_image_share(dst, src);
    return TXE_OK;
}

static const txe_option rotate_options[] = {
    TXE_OPTION(FLOAT, txe_rotate_opts, degrees, .help = "clockwise", .initial = 90, .min = -360,
               .max = 360),
};

const txe_op txe_op_rotate = {
    .info = {"rotate", "Turn the image, and keep all of it", TXE_OPTIONS(rotate_options),
             .formats = TXE_TAKES_8_BIT, .examples = {"rotate:degrees=90", "rotate:degrees=30"}},
    .opts_size = sizeof(txe_rotate_opts),
    .apply = rotate,
};

TXE_DEFINE_FILTER(rotate)
