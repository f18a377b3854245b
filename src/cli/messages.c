#include <stdarg.h>
#include <unistd.h>

#include "cli/cli.h"

#define ERASE_LINE "\r\033[K"

static void say(const char *format, va_list args) {
    fprintf(stderr, "%stexeleye: ", isatty(STDERR_FILENO) ? ERASE_LINE : "");
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
}

void cli_say(const char *format, ...) {
    va_list args;
    va_start(args, format);
    say(format, args);
    va_end(args);
}

void cli_say_usage(const cli *cli, const char *format, ...) {
    va_list args;
    va_start(args, format);
    say(format, args);
    va_end(args);
    fprintf(stderr, "See 'texeleye %s%s--help'.\n", cli->command ? cli->command->name : "",
            cli->command ? " " : "");
}

void cli_progress(const char *label, long done, long total) {
    static const char full[] = "##############################";
    const int width = sizeof full - 1;
    bool moved = total < 1 || done * 100 / total != (done - 1) * 100 / total;
    if (!moved || !isatty(STDERR_FILENO))
        return;
    fputs(ERASE_LINE, stderr);
    if (done < total)
        fprintf(stderr, "%s [%-*.*s] %ld/%ld", label, width, (int)(done * width / total), full,
                done, total);
}
