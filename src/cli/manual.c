/* texeleye manual: the man page and shell completion, from the tables of commands and operations.
 */
#include "cli/cli.h"

/* Text that roff takes as it is. */
static void print_plain(const char *text) {
    for (bool line_start = true; *text; line_start = *text++ == '\n') {
        if (line_start && (*text == '.' || *text == '\''))
            fputs("\\&", stdout);
        if (*text == '\\' || *text == '-')
            putchar('\\');
        putchar(*text);
    }
}

static void print_entry(const char *prefix, const char *name, const char *value, const char *help) {
    printf(".TP\n\\fB%s", prefix);
    print_plain(name);
    fputs("\\fR ", stdout);
    print_plain(value ? value : "");
    putchar('\n');
    print_plain(help);
    putchar('\n');
}

static void print_options(const cli_option *options) {
    for (const cli_option *option = options; option && option->name; option++) {
        char prefix[16] = "\\-\\-";
        if (option->letter)
            snprintf(prefix, sizeof prefix, "\\-%c, \\-\\-", option->letter);
        print_entry(prefix, option->name, option->value, option->help);
    }
}

static void print_stages(const txe_context *gpu) {
    const txe_op_info *op;
    for (int i = 0; (op = txe_op_at(gpu, i)); i++) {
        print_entry("", op->name, nullptr, op->summary);
        puts(".RS");
        for (int j = 0; j < op->option_count; j++) {
            char allowed[256];
            print_entry(":", op->options[j].name,
                        txe_option_describe(allowed, sizeof allowed, &op->options[j]),
                        op->options[j].help);
        }
        puts(".RE");
    }
}

static void print_man_page(const txe_context *gpu) {
    puts(".\\\" Written by `make docs`.\n"
         ".TH TEXELEYE 1 \"\" \"texeleye " TXE_VERSION "\"\n"
         ".SH NAME\ntexeleye \\- robot vision on any OpenGL ES 2.0 GPU\n"
         ".SH SYNOPSIS\n\\fBtexeleye\\fR COMMAND [ARGUMENT...] [OPTION...]\n"
         ".SH DESCRIPTION\nResults are JSON Lines on standard output, and messages go to standard "
         "error.\nThe exit status is 0 when done, 1 on a failure and 2 on wrong usage.\n"
         ".SH COMMANDS");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        printf(".SS \"%s ", (*command)->name);
        print_plain((*command)->arguments);
        puts("\"");
        print_plain((*command)->summary);
        puts(".\n.PP\n.nf");
        print_plain((*command)->details ? (*command)->details : "");
        puts(".fi");
        print_options((*command)->options);
    }
    puts(".SH OPTIONS OF EVERY COMMAND");
    print_options(cli_common_options);
    puts(".SH STAGES\nA pipeline is stages joined by commas, each name:option=value:option=value.");
    print_stages(gpu);
}

static void print_option_words(const cli_option *options) {
    for (const cli_option *option = options; option && option->name; option++)
        printf(" --%s", option->name);
}

static void print_completion(const txe_context *gpu) {
    fputs("# Bash completion for texeleye, written by `make docs`.\n"
          "_texeleye() {\n"
          "    local line=${COMP_LINE:0:COMP_POINT} words='' kept=''\n"
          "    local word=${line##*[[:space:]]} piece=${line##*[[:space:]:=]}\n"
          "    local stage=${word##*,}\n"
          "    if ((COMP_CWORD == 1)); then\n"
          "        words='",
          stdout);
    for (const cli_command *const *command = cli_commands; *command; command++)
        printf(" %s", (*command)->name);
    puts("'\n    elif [[ $word == -* ]]; then\n        case ${COMP_WORDS[1]} in");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        printf("        %s) words='", (*command)->name);
        print_option_words((*command)->options);
        puts("' ;;");
    }
    fputs("        esac\n        words+='", stdout);
    print_option_words(cli_common_options);
    puts("'\n    elif [[ ${COMP_WORDS[1]} == @(ops|bench) || $line =~ \\ run\\ +[^\\ ]+\\ +[^\\ "
         "]*$ ]]; then\n"
         "        compopt -o nospace 2>/dev/null\n"
         "        kept=${piece%\"${piece##*,}\"}\n"
         "        case $stage in\n"
         "        *=) ;;");
    const txe_op_info *op;
    for (int i = 0; (op = txe_op_at(gpu, i)); i++) {
        printf("        %s:*) words='", op->name);
        for (int j = 0; j < op->option_count; j++)
            printf(" %s=", op->options[j].name);
        puts("' ;;");
    }
    fputs("        *) words='", stdout);
    for (int i = 0; (op = txe_op_at(gpu, i)); i++)
        printf(" %s", op->name);
    puts("' ;;\n        esac\n    fi\n"
         "    mapfile -t COMPREPLY < <(compgen -P \"$kept\" -W \"$words\" -- "
         "\"${piece#\"$kept\"}\")\n"
         "}\ncomplete -o default -F _texeleye texeleye");
}

static cli_exit run(cli *cli) {
    CLI_TRY(cli_open_gpu_quietly(cli));
    (cli_flag(cli, "completion") ? print_completion : print_man_page)(cli->gpu);
    return CLI_DONE;
}

static const cli_option options[] = {
    {"completion", nullptr, "write the completion script for bash instead", 0},
    {},
};

const cli_command cli_command_manual = {
    .name = "manual",
    .arguments = "",
    .summary = "Write the man page; read it with 'texeleye manual | man -l -'",
    .options = options,
    .run = run,
};
