#include "io/nav_files.h"

#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

#include "core/context.h"

txe_status txe_outputs_close(txe_output *outputs, int count, txe_status status, txe_error *error) {
    for (int i = 0; i < count && status == TXE_OK; i++)
        if (outputs[i].file)
            status = txe_output_flush(&outputs[i], error);
    for (int i = 0; i < count; i++)
        if (outputs[i].file)
            status = txe_output_close(&outputs[i], status, error);
    return status;
}

txe_status txe_print_plain(FILE *file, txe_error *error, const char *format, ...) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    if (!plain)
        return txe_error_memory(error);
    locale_t before = uselocale(plain);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(file, format, arguments);
    va_end(arguments);
    uselocale(before);
    freelocale(plain);
    return TXE_OK;
}

txe_status txe_text_open(txe_lines *lines, const char *path, txe_error *error) {
    bool piped = strcmp(path, "-") == 0;
    *lines = (txe_lines){.file = piped ? stdin : fopen(path, "rbe"),
                         .name = piped ? "standard input" : path,
                         .error = error};
    return lines->file ? TXE_OK : txe_error_errno(error, "cannot open %s", path);
}

void txe_text_close(txe_lines *lines) {
    if (lines->file && lines->file != stdin)
        fclose(lines->file);
    txe_lines_free(lines);
}

char *txe_next_word(char **rest) {
    return strtok_r(*rest, " \t", rest);
}

txe_status txe_trajectory_write(FILE *file, double time, txe_pose pose, txe_error *error) {
    return txe_print_plain(file, error, "%.6f %.6f %.6f 0 0 0 %.9f %.9f\n", time, pose.x, pose.y,
                           sin(pose.yaw / 2), cos(pose.yaw / 2));
}

txe_status txe_trajectory_save(const char *path, txe_context *ctx, const double *times,
                               const txe_pose *poses, int count) {
    txe_output output;
    txe_status status = TXE_OK;
    TXE_TRY(txe_output_open(&output, path, txe_error_of(ctx)));
    for (int i = 0; i < count && status == TXE_OK; i++)
        status = txe_trajectory_write(output.file, times[i], poses[i], txe_error_of(ctx));
    return txe_output_close(&output, status, txe_error_of(ctx));
}
