/* A compiler's log, in terms of the user's own file. */
#ifndef TXE_LOG_H
#define TXE_LOG_H

#include "kernel/source.h"

typedef struct {
    int line; /* Of the user's kernel; 0 if the compiler names none. */
    char text[256];
} txe_complaint;

/* Reads the next error that is in the log, in the form of Mesa, NVIDIA, Arm or glslang. */
bool txe_next_complaint(txe_complaint *out, const char **log, const txe_source *source);

/* Sets the message to "FILE:LINE: error" for the first few errors, each with its line. `log` may be
 * that message. Returns the first line that is named, or 0. */
int txe_explain_log(txe_error *error, const char *log, const txe_source *source);

/* Appends the line as it would be with floats for its integers. */
void txe_suggest_floats(txe_error *error, const txe_tokens *tokens, int line);

#endif
