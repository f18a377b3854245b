/* An output file that appears whole or not at all:
 *
 *     txe_output output;
 *     TXE_TRY(txe_output_open(&output, path, error));
 *     return txe_output_close(&output, write_things(output.file), error);
 *
 * The bytes go to a temporary file beside the target, which takes the target's place on success.
 * A symbolic link is followed. Devices, FIFOs and "-" (standard output) are written directly. */
#ifndef TXE_OUTPUT_H
#define TXE_OUTPUT_H

#include <limits.h>
#include <stdio.h>

#include "base/error.h"

TXE_BEGIN_API

typedef struct {
    FILE *file;
    char name[PATH_MAX];      /* For messages. */
    char target[PATH_MAX];    /* With links followed. */
    char temporary[PATH_MAX]; /* Empty if the target is written directly. */
    bool replaces;            /* The target exists. */
} txe_output;

/* On failure there is nothing to close. */
txe_status txe_output_open(txe_output *output, const char *path, txe_error *error);

/* Reports any write that has failed so far, so single writes need no check. With several files,
 * flush them all before closing the first. */
txe_status txe_output_flush(txe_output *output, txe_error *error);

/* With TXE_OK, flushes and puts the file in place. With any other status, removes what was
 * written and returns that status. Does nothing to an output that is zeroed or closed. */
txe_status txe_output_close(txe_output *output, txe_status status, txe_error *error);

/* Lets frames pass through a pipe in few system calls. Does nothing to other files. */
void txe_widen_pipe(int fd);

/* Whether the path ends with one of the extensions, such as "jpg jpeg", in any case. */
bool txe_has_extension(const char *path, const char *extensions);

TXE_END_API
#endif
