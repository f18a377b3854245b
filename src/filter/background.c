#include <texeleye/combine.h>
#include <texeleye/filter.h>
#include <texeleye/threshold.h>

#include <stdlib.h>

#include "core/draw.h"
#include "core/stage.h"
#include "shaders.h"

/* Steps of the golden ratio fill the range evenly, however few of them are taken. */
constexpr uint32_t GOLDEN_STEP = 0x9e3779b9U;

struct txe_background_model {
    txe_image whole, fraction; /* As background.frag describes them. */
    uint32_t dither;
};

extern const txe_op txe_op_background;

txe_status txe_background_model_create(txe_background_model **out, txe_context *ctx) {
    if (!out || !ctx)
        return TXE_ERR_ARGUMENT;
    if (!(*out = malloc(sizeof **out)))
        return txe_fail_memory(ctx);
    **out = (txe_background_model){txe_image_empty(ctx), txe_image_empty(ctx), 0};
    return TXE_OK;
}

static void forget(txe_background_model *model) {
    txe_image_reset(&model->whole);
    txe_image_reset(&model->fraction);
}

void txe_background_model_destroy(txe_background_model *model) {
    if (model)
        forget(model);
    free(model);
}

/* Without a model of this shape, the frame takes its place at a rate of 1. */
static txe_status learn(txe_background_model *next, const txe_background_model *model,
                        const txe_image *frame, float rate) {
    bool fresh = !txe_same_shape(model->whole.shape, frame->shape);
    next->dither = model->dither + GOLDEN_STEP;
    float dither = (float)(next->dither >> 16) * 0x1p-16F;
    for (int fraction = 0; fraction < 2; fraction++)
        TXE_TRY(txe_draw(&(txe_pass){
            .shader = &txe_shader_background,
            .dst = fraction ? &next->fraction : &next->whole,
            .inputs = {{"src", frame},
                       {"whole", fresh ? frame : &model->whole},
                       {"fraction", fresh ? frame : &model->fraction}},
            .uniforms = {TXE_UNIFORM("rate", fresh ? 1 : rate), TXE_UNIFORM("dither", dither),
                         TXE_UNIFORM("wants_fraction", fraction)},
        }));
    return TXE_OK;
}

static txe_status compare(txe_image *dst, const txe_image *frame, const txe_image *background,
                          const txe_background_opts *opts) {
    TXE_TRY(txe_difference(dst, frame, &(txe_difference_opts){background}));
    if (opts->output == TXE_BACKGROUND_DIFFERENCE)
        return TXE_OK;
    TXE_TRY(txe_threshold(dst, dst, &(txe_threshold_opts){.value = (float)opts->threshold}));
    if (dst->shape.format == TXE_FORMAT_GREY)
        return TXE_OK;
    TXE_TRY(txe_gray(dst, dst));
    return txe_threshold(dst, dst, &(txe_threshold_opts){.value = 0});
}

txe_status txe_background(txe_image *dst, const txe_image *src, txe_background_model *model,
                          const txe_background_opts *opts) {
    if (!model)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = model->whole.ctx;
    txe_background_opts checked;
    TXE_TRY(txe_op_check(&txe_op_background, ctx, src, opts, &checked));
    if (!dst || dst->ctx != ctx)
        return txe_fail(ctx, TXE_ERR_ARGUMENT,
                        "background: the destination is NULL, or belongs to another context");

    txe_background_model next = {txe_image_empty(ctx), txe_image_empty(ctx), 0};
    txe_status status = learn(&next, model, src, checked.rate);
    bool known = txe_same_shape(model->whole.shape, src->shape);
    if (status == TXE_OK && checked.output == TXE_BACKGROUND_MODEL)
        txe_image_share(dst, &next.whole);
    else if (status == TXE_OK)
        status = compare(dst, src, known ? &model->whole : src, &checked);
    forget(status == TXE_OK ? model : &next);
    if (status == TXE_OK)
        *model = next;
    return status;
}

static txe_status start(txe_stage *stage) {
    txe_background_model *model = nullptr;
    txe_status status = txe_background_model_create(&model, stage->ctx);
    stage->state = model;
    return status;
}

static txe_status run(txe_stage *stage, txe_image *frame) {
    return txe_background(frame, frame, stage->state, stage->opts);
}

static void stop(txe_stage *stage) {
    txe_background_model_destroy(stage->state);
}

static const txe_word outputs[] = {{"mask", TXE_BACKGROUND_MASK},
                                   {"difference", TXE_BACKGROUND_DIFFERENCE},
                                   {"model", TXE_BACKGROUND_MODEL},
                                   {}};

static const txe_option options[] = {
    TXE_OPTION(FLOAT, txe_background_opts, rate, .help = "each frame's share of the background",
               .initial = 0.05, .max = 1),
    TXE_OPTION(INT, txe_background_opts, threshold, .help = "a larger difference is motion",
               .initial = 25, .max = 255),
    TXE_OPTION(CHOICE, txe_background_opts, output, .help = "what the stage passes on",
               .words = outputs),
};

const txe_op txe_op_background = {
    .info = {"background", "Mask what differs from a running mean of the frames",
             TXE_OPTIONS(options), .formats = TXE_TAKES_8_BIT,
             .examples = {"background:rate=0.05:threshold=25"}},
    .opts_size = sizeof(txe_background_opts),
    .start = start,
    .run = run,
    .stop = stop,
};

TXE_DEFINE_DEFAULTS(background)
