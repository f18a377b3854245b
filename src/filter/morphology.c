#include <texeleye/morphology.h>

#include <math.h>

#include "core/draw.h"
#include "core/operation.h"
#include "shaders.h"

enum {
    MOST_SIZE_IN_ONE_PASS = 3,
    MOST_ROWS_IN_ONE_PASS = 12
};

/* The offsets of a window's ends along one axis, and the distance between its taps. */
typedef struct {
    int first, last, step;
} extent;

static const extent in_place = {0, 0, 1};

static extent centred(int size) {
    return (extent){-(size / 2), (size - 1) / 2, 1};
}

static txe_status draw(txe_image *dst, const txe_image *src, extent across, extent down,
                       bool greatest) {
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_extreme,
        .dst = dst,
        .inputs = {{"src", src}},
        .defines = {{"LEFT", across.first},
                    {"RIGHT", across.last},
                    {"ROWS", txe_divide_up(down.last - down.first, down.step) + 1},
                    {"GREATEST", greatest}},
        .uniforms = {TXE_UNIFORM("top", down.first), TXE_UNIFORM("bottom", down.last),
                     TXE_UNIFORM("row_step", down.step)},
    });
}

/* In place. */
static txe_status extreme(txe_image *image, int size, bool greatest) {
    extent window = centred(size);
    if (size <= MOST_SIZE_IN_ONE_PASS)
        return draw(image, image, window, window, greatest);
    TXE_TRY(draw(image, image, window, in_place, greatest));
    if (size > MOST_ROWS_IN_ONE_PASS) {
        /* A tall window is a few short ones, end to end: about 2 sqrt(size) fetches in all. */
        int rows = (int)ceil(sqrt(size));
        extent part = centred(rows);
        TXE_TRY(draw(image, image, in_place, part, greatest));
        window = (extent){window.first - part.first, window.last - part.last, rows};
    }
    return draw(image, image, in_place, window, greatest);
}

/* Takes `steps` extremes, of alternate kinds. */
static txe_status morph(txe_image *dst, const txe_image *src, const txe_morphology_opts *opts,
                        int steps, bool greatest_first) {
    txe_image work = txe_image_empty(src->ctx);
    txe_image_share(&work, src);
    txe_status status = TXE_OK;
    for (int i = 0; i < steps && status == TXE_OK; i++)
        status = extreme(&work, opts->size, greatest_first == (i == 0));
    if (status == TXE_OK)
        txe_image_move(dst, &work);
    txe_image_reset(&work);
    return status;
}

static txe_status apply_erode(txe_image *dst, const txe_image *src, const void *opts) {
    return morph(dst, src, opts, 1, false);
}

static txe_status apply_dilate(txe_image *dst, const txe_image *src, const void *opts) {
    return morph(dst, src, opts, 1, true);
}

static txe_status apply_open(txe_image *dst, const txe_image *src, const void *opts) {
    return morph(dst, src, opts, 2, false);
}

static txe_status apply_close(txe_image *dst, const txe_image *src, const void *opts) {
    return morph(dst, src, opts, 2, true);
}

static int reach_once(const void *opts) {
    return ((const txe_morphology_opts *)opts)->size / 2;
}

static int reach_twice(const void *opts) {
    return 2 * reach_once(opts);
}

static const txe_option options[] = {
    TXE_OPTION(INT, txe_morphology_opts, size, .help = "pixels a side", .initial = 3, .min = 1,
               .max = 255),
};

const txe_op txe_op_erode = {
    .info = {"erode", "The least level in a square", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT,
             .examples = {"erode:size=3", "erode:size=7", "erode:size=255"}},
    .opts_size = sizeof(txe_morphology_opts),
    .apply = apply_erode,
    .reach = reach_once,
};

const txe_op txe_op_dilate = {
    .info = {"dilate", "The greatest level in a square", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT,
             .examples = {"dilate:size=3", "dilate:size=7", "dilate:size=255"}},
    .opts_size = sizeof(txe_morphology_opts),
    .apply = apply_dilate,
    .reach = reach_once,
};

const txe_op txe_op_open = {
    .info = {"open", "Remove bright specks: erode, then dilate", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT, .examples = {"open:size=3"}},
    .opts_size = sizeof(txe_morphology_opts),
    .apply = apply_open,
    .reach = reach_twice,
};

const txe_op txe_op_close = {
    .info = {"close", "Fill dark holes: dilate, then erode", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT, .examples = {"close:size=3"}},
    .opts_size = sizeof(txe_morphology_opts),
    .apply = apply_close,
    .reach = reach_twice,
};

txe_morphology_opts txe_morphology_defaults(void) {
    txe_morphology_opts opts;
    txe_op_defaults(&txe_op_erode, &opts);
    return opts;
}

txe_status txe_erode(txe_image *dst, const txe_image *src, const txe_morphology_opts *opts) {
    return txe_operate(&txe_op_erode, dst, src, opts);
}

txe_status txe_dilate(txe_image *dst, const txe_image *src, const txe_morphology_opts *opts) {
    return txe_operate(&txe_op_dilate, dst, src, opts);
}

txe_status txe_open(txe_image *dst, const txe_image *src, const txe_morphology_opts *opts) {
    return txe_operate(&txe_op_open, dst, src, opts);
}

txe_status txe_close(txe_image *dst, const txe_image *src, const txe_morphology_opts *opts) {
    return txe_operate(&txe_op_close, dst, src, opts);
}
