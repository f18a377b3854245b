#include "base/text.h"
#include "cli/cli.h"

void cli_print_overview(FILE *file) {
    fputs("texeleye: robot vision on any OpenGL ES 2.0 GPU\n\n"
          "usage: texeleye COMMAND [ARGUMENT...] [OPTION...]\n\n",
          file);
    for (const cli_command *const *command = cli_commands; *command; command++)
        fprintf(file, "  %-10s %s\n", (*command)->name, (*command)->summary);
    fputs("\nTry:  texeleye run test: gray,gaussian,sobel,threshold --frames 1 -o edges.png\n"
          "More: texeleye COMMAND --help\n",
          file);
}

static void print_options(FILE *file, const char *title, const cli_option *options) {
    if (options)
        fprintf(file, "\n%s:\n", title);
    for (const cli_option *option = options; option && option->name; option++) {
        char form[64] = "";
        if (option->letter)
            txe_append(form, sizeof form, "-%c, ", option->letter);
        txe_append(form, sizeof form, "--%s %s", option->name, option->value ? option->value : "");
        fprintf(file, "  %-24s %s\n", form, option->help);
    }
}

void cli_print_help(FILE *file, const cli_command *command) {
    fprintf(file, "usage: texeleye %s %s%s[OPTION...]\n\n%s.\n", command->name, command->arguments,
            command->arguments[0] ? " " : "", command->summary);
    if (command->details)
        fprintf(file, "\n%s", command->details);
    print_options(file, "Options", command->options);
    print_options(file, "Options of every command", cli_common_options);
}
