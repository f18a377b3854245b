#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "cli/cli.h"

enum {
    MAX_OPTIONS = 64,
    FIRST_CODE = 256
};

const cli_option cli_common_options[] = {
    {"device", "NAME", "the GPU: a path such as /dev/dri/renderD128, egl:N or software", 0},
    {"disable", "FEATURE", "do without a GPU feature that 'texeleye info' lists; may be repeated",
     0},
    {"max-texture-size", "N", "act as if the GPU's texture limit were lower", 0},
    {"help", nullptr, "show this help", 'h'},
    {},
};

typedef struct {
    const cli_option *options[MAX_OPTIONS];
    struct option words[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 2];
    int count;
} option_table;

static void add_options(option_table *table, const cli_option *options) {
    for (const cli_option *option = options; option && option->name; option++) {
        table->words[table->count] =
            (struct option){option->name, option->value ? required_argument : no_argument, nullptr,
                            option->letter ? option->letter : FIRST_CODE + table->count};
        table->options[table->count++] = option;
        if (option->letter)
            txe_append(table->letters, sizeof table->letters, "%c%s", option->letter,
                       option->value ? ":" : "");
    }
}

static const cli_option *option_of(const option_table *table, int code) {
    for (int i = 0; i < table->count; i++)
        if (table->words[i].val == code)
            return table->options[i];
    return nullptr;
}

static cli_exit refuse(const cli *cli, const option_table *table, const char *word) {
    const cli_option *option = option_of(table, optopt);
    if (option)
        return cli_usage(cli, "--%s takes %s", option->name,
                         option->value ? option->value : "no value");
    if (optopt)
        return cli_usage(cli, "there is no option '-%c'", optopt);
    char name[64] = "";
    txe_append(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    txe_suggestion suggestion = {.wrong = name};
    for (int i = 0; i < table->count; i++)
        txe_suggest(&suggestion, table->words[i].name);
    if (suggestion.best)
        return cli_usage(cli, "there is no option '--%s'; did you mean '--%s'?", name,
                         suggestion.best);
    return cli_usage(cli, "there is no option '--%s'", name);
}

cli_exit cli_parse(cli *cli, int argc, char **argv) {
    option_table table = {.letters = ":"};
    add_options(&table, cli->command->options);
    add_options(&table, cli_common_options);
    /* Letters can be run together, so there may be more options than words. */
    size_t most = 1;
    for (int i = 0; i < argc; i++)
        most += strlen(argv[i]);
    cli->given = calloc(most, sizeof *cli->given);
    if (!cli->given)
        return cli_fail("out of memory");
    for (int code; (code = getopt_long(argc, argv, table.letters, table.words, nullptr)) != -1;) {
        const cli_option *option = option_of(&table, code);
        if (!option)
            return refuse(cli, &table, argv[optind - 1]);
        cli->given[cli->given_count++] = (cli_given){option, option->value ? optarg : ""};
    }
    cli->arguments = argv + optind;
    cli->argument_count = argc - optind;
    return CLI_DONE;
}

const char *cli_nth_text(const cli *cli, const char *name, int index) {
    for (int i = 0; i < cli->given_count; i++)
        if (strcmp(cli->given[i].option->name, name) == 0 && index-- == 0)
            return cli->given[i].value;
    return nullptr;
}

const char *cli_text(const cli *cli, const char *name) {
    for (int i = cli->given_count - 1; i >= 0; i--)
        if (strcmp(cli->given[i].option->name, name) == 0)
            return cli->given[i].value;
    return nullptr;
}

bool cli_flag(const cli *cli, const char *name) {
    return cli_text(cli, name);
}

/* Exactly `count` finite numbers, with one of the separators between each two. */
static bool split_numbers(double *out, int count, const char *text, const char *separators) {
    for (int i = 0; i < count; i++) {
        int length = (int)strcspn(text, separators);
        char word[64];
        bool last = i == count - 1;
        if (snprintf(word, sizeof word, "%.*s", length, text) >= (int)sizeof word ||
            !txe_parse_number(&out[i], word) || !isfinite(out[i]) || last != !text[length])
            return false;
        text += length + !last;
    }
    return true;
}

static bool is_whole(double value, int min, int max) {
    return value >= min && value <= max && value == floor(value);
}

cli_exit cli_int(int *out, const cli *cli, const char *name, int min, int max) {
    const char *text = cli_text(cli, name);
    double value;
    if (!text)
        return CLI_DONE;
    if (!txe_parse_number(&value, text) || !is_whole(value, min, max))
        return cli_usage(cli, "--%s takes a whole number from %d to %d, not '%s'", name, min, max,
                         text);
    *out = (int)value;
    return CLI_DONE;
}

cli_exit cli_number(double *out, const cli *cli, const char *name, double min, double max) {
    const char *text = cli_text(cli, name);
    if (text && !(txe_parse_number(out, text) && *out >= min && *out <= max))
        return cli_usage(cli, "--%s takes a number from %g to %g, not '%s'", name, min, max, text);
    return CLI_DONE;
}

cli_exit cli_numbers(double *out, int count, const cli *cli, const char *name) {
    const char *text = cli_text(cli, name);
    if (text && !split_numbers(out, count, text, ","))
        return cli_usage(cli, "--%s takes %d numbers with commas between them, not '%s'", name,
                         count, text);
    return CLI_DONE;
}

cli_exit cli_size(int *width, int *height, const cli *cli, const char *name) {
    const char *text = cli_text(cli, name);
    double sides[2];
    if (!text)
        return CLI_DONE;
    if (!split_numbers(sides, 2, text, "xX") || !is_whole(sides[0], 1, TXE_MAX_SIDE) ||
        !is_whole(sides[1], 1, TXE_MAX_SIDE))
        return cli_usage(cli, "--%s takes a size such as 640x480, from 1 to %d a side, not '%s'",
                         name, TXE_MAX_SIDE, text);
    *width = (int)sides[0];
    *height = (int)sides[1];
    return CLI_DONE;
}

cli_exit cli_choice(int *out, const cli *cli, const char *name, const txe_word *words) {
    const char *text = cli_text(cli, name);
    if (!text)
        return CLI_DONE;
    for (const txe_word *word = words; word->name; word++) {
        if (strcasecmp(word->name, text) == 0) {
            *out = word->value;
            return CLI_DONE;
        }
    }
    char allowed[256];
    txe_option_describe(allowed, sizeof allowed,
                        &(txe_option){.type = TXE_OPTION_CHOICE, .words = words});
    return cli_usage(cli, "--%s takes %s, not '%s'", name, allowed, text);
}
