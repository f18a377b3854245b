#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/cli.h"

#define X(name) extern const cli_command name;
#include "commands.inc"
#undef X

#define X(name) &(name),
const cli_command *const cli_commands[] = {
#include "commands.inc"
    nullptr};
#undef X

static cli_exit find_command(cli *cli, const char *name) {
    txe_suggestion suggestion = {.wrong = name};
    for (const cli_command *const *command = cli_commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            cli->command = *command;
            return CLI_DONE;
        }
        txe_suggest(&suggestion, (*command)->name);
    }
    if (suggestion.best)
        return cli_usage(cli, "there is no command '%s'; did you mean '%s'?", name,
                         suggestion.best);
    return cli_usage(cli, "there is no command '%s'", name);
}

static cli_exit dispatch(cli *cli, int argc, char **argv) {
    if (argc < 2) {
        cli_print_overview(stderr);
        return CLI_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("texeleye " TXE_VERSION);
        return CLI_DONE;
    }
    bool help = txe_has_word("help --help -h", argv[1]);
    if (help && argc == 2) {
        cli_print_overview(stdout);
        return CLI_DONE;
    }
    CLI_TRY(find_command(cli, argv[help ? 2 : 1]));
    const cli_command *command = cli->command;
    if (!help)
        CLI_TRY(cli_parse(cli, argc - 1, argv + 1));
    if (help || cli_flag(cli, "help")) {
        cli_print_help(stdout, command);
        return CLI_DONE;
    }
    if (cli->argument_count < command->least_arguments)
        return cli_usage(cli, "%s needs %s", command->name, command->arguments);
    if (cli->argument_count > command->most_arguments)
        return cli_usage(cli, "unexpected argument '%s'", cli->arguments[command->most_arguments]);
    const char *output = cli_text(cli, "output");
    cli->results = output && strcmp(output, "-") == 0 ? stderr : stdout;
    return command->run(cli);
}

int main(int argc, char **argv) {
    /* A closed pipe or a file size limit is then an error that we can report and clean up after. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    cli cli = {};
    cli_exit status = dispatch(&cli, argc, argv);
    txe_context_destroy(cli.gpu);
    free(cli.given);
    if (status == CLI_DONE && fflush(stdout) != 0)
        return cli_fail("cannot write to standard output");
    return status;
}
