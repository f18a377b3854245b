#include <texeleye/life.h>

#include "tests/support/picture.h"

static int cell(picture board, int x, int y, bool wrap) {
    if (wrap)
        return *picture_at(board, (x + board.width) % board.width,
                           (y + board.height) % board.height) > 127;
    return picture_get(board, x, y, 0, TXE_BORDER_CONSTANT) > 127;
}

static picture reference(picture board, txe_life_opts opts, int generations) {
    for (int i = 0; i < generations; i++) {
        picture next = picture_black(board.width, board.height, 1);
        for (int y = 0; y < board.height; y++) {
            for (int x = 0; x < board.width; x++) {
                int self = cell(board, x, y, false), neighbours = -self;
                for (int j = 0; j < 9; j++)
                    neighbours += cell(board, x + j % 3 - 1, y + j / 3 - 1, opts.wrap);
                unsigned counts = self ? opts.rule.survives : opts.rule.born;
                *picture_at(next, x, y) = counts >> neighbours & 1 ? 255 : 0;
            }
        }
        board = next;
    }
    return board;
}

/* Steps in two calls, since a torus's margin lives on between them. */
static void check_board(txe_context *ctx, picture start, txe_life_opts opts, int generations) {
    opts.width = start.width;
    opts.height = start.height;
    char rule[TXE_LIFE_RULE_TEXT];
    test_trying("%dx%d, %s, wrap %d, %d generations", opts.width, opts.height,
                txe_life_rule_format(rule, opts.rule), opts.wrap, generations);
    txe_life *life;
    txe_image *image = test_image(ctx);
    uint64_t population, wanted_population = 0;
    CHECK_OK(ctx, txe_life_create(&life, ctx, &opts));
    CHECK_OK(ctx, txe_life_add_image(life, picture_upload(ctx, start)));
    CHECK_OK(ctx, txe_life_step(life, generations / 3));
    CHECK_OK(ctx, txe_life_step(life, generations - generations / 3));
    CHECK_OK(ctx, txe_life_image(image, life));
    CHECK_OK(ctx, txe_life_population(&population, life));
    uint64_t left;
    CHECK_OK(ctx, txe_life_clear(life));
    CHECK_OK(ctx, txe_life_population(&left, life));
    CHECK(left == 0 && txe_life_query(life).width == opts.width);
    txe_life_destroy(life);

    picture wanted = reference(start, opts, generations);
    CHECK_PICTURE(picture_download(image), wanted, 0);
    for (int i = 0; i < wanted.width * wanted.height; i++)
        wanted_population += wanted.bytes[i] > 0;
    CHECK(population == wanted_population);
}

static txe_life_opts with_rule(const char *rule, bool wrap) {
    txe_life_opts opts = {.wrap = wrap};
    CHECK(txe_life_rule_parse(&opts.rule, rule));
    return opts;
}

static void any_size_with_either_edge(void) {
    txe_random random = {1};
    /* Under the replicator's rule no mistake ever dies out. */
    for (int round = 0; round < 60; round = test_next_round(round))
        check_board(test_gpu(), picture_awkward(&random, round / 2, 1),
                    with_rule(round % 3 ? "B1357/S1357" : "Life", round % 2),
                    1 + txe_random_below(&random, 40));
}

static void any_rule(void) {
    txe_random random = {2};
    picture start = picture_noise(&random, 61, 47, 1);
    check_board(test_gpu(), start, with_rule("B012345678/S", false), 3);
    check_board(test_gpu(), start, with_rule("B/S", true), 1);
    for (int round = 0; round < 40; round = test_next_round(round)) {
        txe_life_rule rule = {txe_random_below(&random, 512), txe_random_below(&random, 512)};
        check_board(test_gpu(), start, (txe_life_opts){.rule = rule, .wrap = round % 2}, 5);
    }
}

static void on_small_gpus(void) {
    test_is_long();
    txe_random random = {3};
    txe_context *fp16 = test_gpu_with(TXE_FEATURE_HIGHP, 0), *tiny = test_gpu_with(0, 257);
    for (int wrap = 0; wrap < 2; wrap++) {
        txe_life_opts opts = with_rule("B1357/S1357", wrap);
        check_board(test_small_gpu(), picture_noise(&random, 641, 9, 1), opts, 20);
        check_board(fp16, picture_noise(&random, 1999, 5, 1), opts, 20);
        check_board(fp16, picture_noise(&random, 3, 1499, 1), opts, 20);
        check_board(tiny, picture_noise(&random, 13, 734, 1), opts, 18);
    }
    txe_life *life;
    CHECK_FAILS(tiny, txe_life_create(&life, tiny, &(txe_life_opts){.width = 1021, .height = 9}),
                TXE_ERR_LIMIT, "1020x765");
}

static void rules_are_read_in_every_spelling(void) {
    static const char *const same[] = {"B36/S23", "b63/s32", "B36S23", "S23/B36", "23/36"};
    static const char *const wrong[] = {"",      "B3",      "23",    "B9/S23",
                                        "B3/23", "B3/S23H", "B2a/S", "2/3/4"};
    txe_life_rule rule;
    char text[TXE_LIFE_RULE_TEXT];
    for (int i = 0; i < TXE_COUNT(same); i++)
        CHECK(txe_life_rule_parse(&rule, same[i]) &&
              strcmp(txe_life_rule_format(text, rule), same[0]) == 0);
    for (int i = 0; i < TXE_COUNT(wrong); i++)
        CHECK_THAT(!txe_life_rule_parse(&rule, wrong[i]), "'%s' was taken", wrong[i]);
}

static void the_stage_keeps_its_board_only_if_told(void) {
    txe_context *ctx = test_gpu();
    txe_random random = {4};
    picture start = picture_noise(&random, 50, 30, 1), black = picture_black(50, 30, 1);
    for (int keep = 0; keep < 2; keep++) {
        txe_pipeline *pipeline;
        txe_image *out = test_image(ctx);
        CHECK_OK(ctx, txe_pipeline_create(&pipeline, ctx,
                                          keep ? "life:steps=2:keep=true" : "life:steps=2"));
        CHECK_OK(ctx, txe_pipeline_run(out, picture_upload(ctx, start), pipeline));
        CHECK_OK(ctx, txe_pipeline_run(out, picture_upload(ctx, black), pipeline));
        txe_pipeline_destroy(pipeline);
        CHECK_PICTURE(picture_download(out),
                      keep ? reference(start, txe_life_defaults(), 4) : black, 0);
    }
}

TEST_CASES(CASE(any_size_with_either_edge), CASE(any_rule), CASE(on_small_gpus),
           CASE(rules_are_read_in_every_spelling), CASE(the_stage_keeps_its_board_only_if_told));
