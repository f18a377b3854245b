/* The stage `life`: bright pixels are the live cells. */
#include <texeleye/life.h>
#include <texeleye/statistics.h>

#include "core/stage.h"

typedef struct {
    int steps;
    const char *rule;
    bool wrap, keep, population;
} stage_opts;

static txe_status check(txe_context *ctx, const void *any_opts) {
    const stage_opts *opts = any_opts;
    if (!opts->rule || txe_life_rule_parse(&(txe_life_rule){}, opts->rule))
        return TXE_OK;
    return txe_fail(ctx, TXE_ERR_ARGUMENT, "life: '%.80s' is not a rule such as B3/S23",
                    opts->rule);
}

static void stop(txe_stage *stage) {
    txe_life_destroy(stage->state);
    stage->state = nullptr;
}

static txe_status prepare_board(txe_stage *stage, txe_shape shape) {
    const stage_opts *opts = stage->opts;
    txe_life_opts board = txe_life_query(stage->state);
    if (board.width == shape.width && board.height == shape.height)
        return opts->keep ? TXE_OK : txe_life_clear(stage->state);
    stop(stage);
    board = (txe_life_opts){shape.width, shape.height, board.rule, opts->wrap};
    if (opts->rule)
        txe_life_rule_parse(&board.rule, opts->rule);
    txe_life *life;
    TXE_TRY(txe_life_create(&life, stage->ctx, &board));
    stage->state = life;
    return TXE_OK;
}

static txe_status report_population(txe_stage *stage, const txe_image *cells) {
    static const txe_field count = {nullptr, 1};
    uint64_t population;
    double *value;
    TXE_TRY(txe_count_nonzero(&population, cells));
    TXE_TRY(txe_stage_report(
        &value, stage, (txe_result){.key = "population", .fields = &count, .field_count = 1}));
    *value = (double)population;
    return TXE_OK;
}

static txe_status run(txe_stage *stage, txe_image *frame) {
    const stage_opts *opts = stage->opts;
    TXE_TRY(prepare_board(stage, frame->shape));
    TXE_TRY(txe_life_add_image(stage->state, frame));
    TXE_TRY(txe_life_step(stage->state, opts->steps));
    TXE_TRY(txe_life_image(frame, stage->state));
    return opts->population ? report_population(stage, frame) : TXE_OK;
}

static const txe_option options[] = {
    TXE_OPTION(INT, stage_opts, steps, .help = "generations for each frame", .initial = 1, .min = 0,
               .max = 1'000'000),
    TXE_OPTION(TEXT, stage_opts, rule, .help = "in place of Conway's B3/S23"),
    TXE_OPTION(BOOL, stage_opts, wrap, .help = "opposite edges touch"),
    TXE_OPTION(BOOL, stage_opts, keep, .help = "each frame adds to the last one's board"),
    TXE_OPTION(BOOL, stage_opts, population, .help = "report the number of live cells"),
};

const txe_op txe_op_life = {
    .info = {"life", "Play the Game of Life, starting from the pixels above 127",
             TXE_OPTIONS(options), .formats = TXE_TAKES_8_BIT,
             .examples = {"life", "life:steps=20:wrap=true:population=true",
                          "life:rule=B36/S23:steps=100:keep=true"}},
    .opts_size = sizeof(stage_opts),
    .check = check,
    .run = run,
    .stop = stop,
};
