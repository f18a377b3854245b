/* Reads text line by line, as editors save it: with or without a byte order mark, and with LF,
 * CRLF or CR at the ends of lines.
 *
 *     txe_lines lines = {.file = file, .name = path, .error = error};
 *     while ((status = txe_lines_next(&lines)) == TXE_OK)
 *         ... lines.text ...
 *     txe_lines_free(&lines);
 */
#ifndef TXE_LINES_H
#define TXE_LINES_H

#include <stdio.h>

#include "base/buffer.h"

TXE_BEGIN_API

enum {
    TXE_USUAL_LINE_LIMIT = 1 << 20
};

typedef struct {
    FILE *file;       /* The caller opens and closes it. */
    const char *name; /* For messages; may be null. */
    txe_error *error;
    size_t limit; /* Bytes in a line; 0 means TXE_USUAL_LINE_LIMIT. */

    char *text; /* The line without its ending. The caller may change it, as strtok_r() does. */
    size_t length;
    long number; /* From 1. */

    txe_buffer buffer;
    bool after_cr;
} txe_lines;

/* TXE_END after the last line. Blank lines are returned too. */
txe_status txe_lines_next(txe_lines *lines);
void txe_lines_free(txe_lines *lines);

/* Sets the message to "<name>: line <number>: <text>" and yields TXE_ERR_DATA. */
#define txe_lines_fail(lines, ...)                                                                 \
    (txe_error_format((lines)->error, __VA_ARGS__), txe_lines_locate(lines), TXE_ERR_DATA)

/* Puts that prefix before the message that is already there. */
void txe_lines_locate(const txe_lines *lines);

TXE_END_API
#endif
