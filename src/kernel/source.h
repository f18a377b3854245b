/* From a user's kernel to the GLSL that a compiler gets. No line of the kernel moves. */
#ifndef TXE_SOURCE_H
#define TXE_SOURCE_H

#include <texeleye/kernel.h>

#include "kernel/declarations.h"

/* What the rewrite puts before a word of the user's, to give it another meaning. */
#define TXE_USER_PREFIX "txe_user_"

#define TXE_CORE_GLSL "#version 100\n"
#define TXE_LENIENT_GLSL "#version 310 es\n"

typedef struct {
    txe_tokens tokens;
    txe_declarations declarations;
    txe_dialect dialect;
    char *glsl;
    int lines_before; /* The user's first line, in `glsl`. */
} txe_source;

/* Needs `tokens` and `dialect`, with the rest zero. */
txe_status txe_source_prepare(txe_source *source, txe_error *error);

/* Sets `glsl` to GLSL ES 1.00, or if `lenient` to 3.10 with implicit conversions. */
txe_status txe_source_write(txe_source *source, bool lenient, txe_error *error);

void txe_source_free(txe_source *source);

#endif
