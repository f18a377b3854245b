/* texeleye ops: the table of operations, as help and as the reference page. */
#include "base/text.h"
#include "cli/cli.h"

static const char *default_of(char *text, size_t size, const txe_option *option) {
    if (option->required)
        return "required";
    for (const txe_word *word = option->words; word && word->name; word++)
        if (word->value == option->initial)
            return word->name;
    if (option->type == TXE_OPTION_BOOL)
        return option->initial != 0 ? "true" : "false";
    if (option->type != TXE_OPTION_INT && option->type != TXE_OPTION_FLOAT)
        return "none";
    snprintf(text, size, "%g", option->initial);
    return text;
}

/* The same facts are laid out for a terminal or as Markdown. */
typedef struct {
    const char *title, *options_head, *option, *example;
} page_style;

static const page_style terminal = {"%s: %s.\nTakes: %s\n", "\nOptions:\n",
                                    "  %-12s %s\n               %s (default: %s)\n", "  %s\n"};
static const page_style markdown = {
    "\n## %s\n\n%s. Takes: %s.\n", "\n| option | meaning | values | default |\n|---|---|---|---|\n",
    "| `%s` | %s | %s | %s |\n", "    %s\n"};

static void print_op(const txe_op_info *op, const page_style *style) {
    char formats[96] = "", allowed[256], initial[32];
    for (txe_format format = TXE_FORMAT_GREY; format <= TXE_FORMAT_INT24; format++)
        if (op->formats & TXE_FORMAT_BIT(format))
            txe_append(formats, sizeof formats, "%s%s", *formats ? ", " : "",
                       txe_format_name(format));
    printf(style->title, op->name, op->summary, formats);
    if (op->option_count)
        fputs(style->options_head, stdout);
    for (const txe_option *option = op->options; option - op->options < op->option_count; option++)
        printf(style->option, option->name, option->help,
               txe_option_describe(allowed, sizeof allowed, option),
               default_of(initial, sizeof initial, option));
    if (op->examples[0])
        fputs("\nExamples:\n\n", stdout);
    for (int i = 0; i < TXE_MAX_EXAMPLES && op->examples[i]; i++)
        printf(style->example, op->examples[i]);
}

static cli_exit run(cli *cli) {
    CLI_TRY(cli_open_gpu_quietly(cli));
    const page_style *style = cli_flag(cli, "markdown") ? &markdown : &terminal;
    const txe_op_info *op;
    if (cli->argument_count) {
        CLI_TRY(cli_check(cli, txe_op_find(&op, cli->gpu, cli->arguments[0])));
        print_op(op, style);
        return CLI_DONE;
    }
    if (style == &markdown)
        puts("# Operations\n\nThe stages of a [pipeline](pipelines.md). `make docs` writes this "
             "page from the table of operations.");
    for (int i = 0; (op = txe_op_at(cli->gpu, i)); i++) {
        if (style == &markdown)
            print_op(op, style);
        else
            printf("%-14s %s\n", op->name, op->summary);
    }
    return CLI_DONE;
}

static const cli_option options[] = {
    {"markdown", nullptr, "write the reference page", 0},
    {},
};

const cli_command cli_command_ops = {
    .name = "ops",
    .arguments = "[NAME]",
    .summary = "List the stages of a pipeline, or show one with its options",
    .most_arguments = 1,
    .options = options,
    .run = run,
};
