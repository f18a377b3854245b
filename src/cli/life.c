/* texeleye life */
#include <limits.h>
#include <string.h>

#include <texeleye/life.h>

#include "cli/output.h"
#include "io/output.h"

enum {
    BATCH = 256 /* Generations between two looks at the progress bar and at signals. */
};

typedef struct {
    cli *cli;
    int steps;
    int every; /* 0 shows the last generation alone. */
    double fps;
    const char *pattern_output;
    txe_life *life;
    txe_image *picture;
    cli_output output;
    int generation;
    double due; /* When a screen should get its next picture. */
} game;

static cli_exit read_board(txe_life_opts *board, const cli *cli) {
    const char *rule = cli_text(cli, "rule");
    if (rule && !txe_life_rule_parse(&board->rule, rule))
        return cli_usage(cli, "--rule takes a rule such as B3/S23, not '%s'", rule);
    board->wrap |= cli_flag(cli, "wrap");
    return cli_size(&board->width, &board->height, cli, "size");
}

static cli_exit read_options(game *game) {
    cli *cli = game->cli;
    const char *output = cli_text(cli, "output");
    if (output && txe_has_extension(output, "rle cells"))
        game->pattern_output = output;
    else if (output)
        game->every = strchr(output, '%') || !txe_has_extension(output, "png jpg jpeg pgm ppm pnm");
    if (!cli_flag(cli, "steps") && !cli_output_is_screen(cli))
        return cli_usage(cli, "life needs --steps N");
    CLI_TRY(cli_int(&game->steps, cli, "steps", 0, INT_MAX));
    CLI_TRY(cli_int(&game->every, cli, "every", 1, INT_MAX));
    CLI_TRY(cli_number(&game->fps, cli, "fps", 0.01, 1000));
    return read_board(&(txe_life_opts){}, cli);
}

static cli_exit place(game *game, txe_life_pattern *pattern) {
    cli *cli = game->cli;
    CLI_TRY(read_board(&pattern->board, cli));
    if (!pattern->board.width)
        return cli_usage(cli, "life needs --size WxH, since %s names no board", cli->arguments[0]);
    CLI_TRY(cli_check(cli, txe_life_create(&game->life, cli->gpu, &pattern->board)));
    return cli_check(cli, txe_life_add_cells(game->life, &pattern->cells));
}

static cli_exit set_up(game *game) {
    cli *cli = game->cli;
    txe_life_pattern pattern;
    CLI_TRY(cli_check(cli, txe_life_pattern_load(&pattern, cli->gpu, cli->arguments[0])));
    cli_exit result = place(game, &pattern);
    txe_life_pattern_free(&pattern);
    return result;
}

static void keep_pace(game *game) {
    double now = txe_seconds();
    if (now < game->due)
        cli_sleep((int)(1000 * (game->due - now)));
    game->due = (now > game->due ? now : game->due) + 1 / game->fps;
}

static cli_exit show(game *game) {
    cli *cli = game->cli;
    uint64_t population;
    CLI_TRY(cli_check(cli, txe_life_population(&population, game->life)));
    if (game->output.display)
        keep_pace(game);
    if (game->output.display || game->output.recorder) {
        CLI_TRY(cli_check(cli, txe_life_image(game->picture, game->life)));
        CLI_TRY(cli_output_write(&game->output, game->picture));
    }
    cJSON *line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "generation", game->generation);
    cJSON_AddNumberToObject(line, "population", (double)population);
    return cli_emit(cli, line);
}

static cli_exit advance(game *game, int generations) {
    for (int left = generations; left > 0 && !cli_interrupted(); left -= BATCH) {
        CLI_TRY(cli_check(game->cli, txe_life_step(game->life, txe_min(left, BATCH))));
        CLI_TRY(cli_check(game->cli, txe_finish(game->cli->gpu)));
        game->generation += txe_min(left, BATCH);
        if (!game->every)
            cli_progress("life", txe_divide_up(game->generation, BATCH),
                         ((long)game->steps + BATCH - 1) / BATCH);
    }
    return CLI_DONE;
}

static cli_exit play(game *game) {
    if (game->every)
        CLI_TRY(show(game));
    while (game->every && game->generation < game->steps && !cli_interrupted()) {
        CLI_TRY(advance(game, txe_min(game->every, game->steps - game->generation)));
        CLI_TRY(show(game));
    }
    CLI_TRY(advance(game, game->steps - game->generation));
    /* A recording is of use as far as it goes, but a last generation that is not the last is not.
     */
    if (game->generation < game->steps && !game->every)
        return cli_fail("interrupted at generation %d", game->generation);
    if (!game->every)
        CLI_TRY(show(game));
    cli_output_linger(&game->output);
    return game->pattern_output
               ? cli_check(game->cli, txe_life_save(game->pattern_output, game->life))
               : CLI_DONE;
}

static cli_exit set_up_and_play(game *game) {
    CLI_TRY(set_up(game));
    if (game->pattern_output) {
        cli_catch_signals();
        return play(game);
    }
    CLI_TRY(cli_output_open(&game->output, game->cli, &(txe_recorder_opts){.fps = game->fps}));
    return cli_output_close(&game->output, play(game));
}

static cli_exit run(cli *cli) {
    game game = {.cli = cli, .steps = INT_MAX, .fps = 30};
    CLI_TRY(read_options(&game));
    CLI_TRY(cli_open_gpu(cli));
    game.picture = txe_image_create(cli->gpu);
    cli_exit result = set_up_and_play(&game);
    txe_image_destroy(game.picture);
    txe_life_destroy(game.life);
    return result;
}

static const cli_option options[] = {
    {"size", "WxH", "of the board; an image or a bounded pattern has its own", 0},
    {"steps", "N", "generations to compute; on a screen the default is no end", 0},
    {"rule", "RULE", "such as B36/S23; the default is the pattern's, or B3/S23", 0},
    {"wrap", nullptr, "opposite edges touch; otherwise the cells outside are dead", 0},
    {"every", "N", "report and show every Nth generation, from 0", 0},
    {"fps", "N", "of a video or a screen (30)", 0},
    {"output", "OUTPUT",
     "a .rle or .cells pattern, a picture (%04d for a series), .y4m, - or kms:", 'o'},
    {},
};

const cli_command cli_command_life = {
    .name = "life",
    .arguments = "PATTERN",
    .summary = "Play the Game of Life, or any other B/S rule",
    .details =
        "PATTERN is RLE, plaintext, or an image whose bright pixels are alive. It starts in\n"
        "the middle of the board. A video, a series or a screen gets every generation, and\n"
        "anything else the last.\n\n"
        "  texeleye life gun.rle --size 320x240 --steps 300 -o gun.y4m\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .options = options,
    .run = run,
};
