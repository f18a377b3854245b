/* What the subcommands share. The build collects each `const cli_command cli_command_<name>`. */
#ifndef TXE_CLI_H
#define TXE_CLI_H

#include <cjson/cJSON.h>
#include <stdio.h>

#include <texeleye/texeleye.h>

#include "base/base.h"

typedef enum {
    CLI_DONE,
    CLI_FAILED,
    CLI_USAGE,
} cli_exit;

#define CLI_TRY(call)                                                                              \
    do {                                                                                           \
        cli_exit tried = (call);                                                                   \
        if (tried != CLI_DONE)                                                                     \
            return tried;                                                                          \
    } while (0)

/* Lists of these end with a null name. */
typedef struct {
    const char *name;
    const char *value; /* What it takes, such as "WxH"; null for a flag. */
    const char *help;
    char letter;
} cli_option;

typedef struct cli cli;

typedef struct {
    const char *name;
    const char *arguments; /* For the usage line, such as "INPUT PIPELINE". */
    const char *summary;
    const char *details; /* Paragraphs and examples for --help. */
    int least_arguments, most_arguments;
    const cli_option *options;
    cli_exit (*run)(cli *cli);
} cli_command;

typedef struct {
    const cli_option *option;
    const char *value;
} cli_given;

struct cli {
    const cli_command *command;
    char **arguments;
    int argument_count;
    cli_given *given;
    int given_count;
    txe_context *gpu; /* Set by cli_open_gpu(); main() destroys it. */
    FILE *results;    /* Standard output, unless `-o -` has taken that. */
    int explained_passes;
};

/* The commands in order, and then null. */
extern const cli_command *const cli_commands[];
extern const cli_option cli_common_options[];

/* options.c. The readers leave *out alone if the option was not given, and explain a bad value. */
cli_exit cli_parse(cli *cli, int argc, char **argv);
bool cli_flag(const cli *cli, const char *name);
const char *cli_text(const cli *cli, const char *name);                /* The last, or null. */
const char *cli_nth_text(const cli *cli, const char *name, int index); /* For repeated options. */
cli_exit cli_int(int *out, const cli *cli, const char *name, int min, int max);
cli_exit cli_number(double *out, const cli *cli, const char *name, double min, double max);
cli_exit cli_numbers(double *out, int count, const cli *cli, const char *name); /* As "X,Y". */
cli_exit cli_size(int *width, int *height, const cli *cli, const char *name);   /* As "WxH". */
cli_exit cli_choice(int *out, const cli *cli, const char *name, const txe_word *words);

/* help.c */
void cli_print_overview(FILE *file);
void cli_print_help(FILE *file, const cli_command *command);

/* messages.c. These write a line to standard error. */
[[gnu::format(printf, 1, 2)]]
void cli_say(const char *format, ...);
[[gnu::format(printf, 2, 3)]]
void cli_say_usage(const cli *cli, const char *format, ...);
#define cli_fail(...) (cli_say(__VA_ARGS__), CLI_FAILED)
#define cli_usage(cli, ...) (cli_say_usage(cli, __VA_ARGS__), CLI_USAGE)

/* Shows the GPU context's message unless the status is TXE_OK. */
static inline cli_exit cli_check(const cli *cli, txe_status status) {
    if (status == TXE_OK)
        return CLI_DONE;
    cli_say("%s", txe_message(cli->gpu));
    return status == TXE_ERR_SYNTAX ? CLI_USAGE : CLI_FAILED;
}

/* A progress bar, shown only on a terminal. It goes away when `done` reaches `total`. */
void cli_progress(const char *label, long done, long total);

/* gpu.c. The first also says so if rendering is in software. */
cli_exit cli_open_gpu(cli *cli);
cli_exit cli_open_gpu_quietly(cli *cli);

/* Lists passes and choices on standard error, from the first call to the second. */
void cli_explain_begin(cli *cli);
void cli_explain_end(cli *cli);

/* json.c. Writes one flushed line and frees the object. */
cli_exit cli_emit(cli *cli, cJSON *object);

/* Adds what the pipeline's stages measured. */
void cli_add_results(cJSON *object, const txe_pipeline *pipeline);

#endif
