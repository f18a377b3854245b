/* The uniforms that a kernel's text declares, whether or not it uses them. */
#ifndef TXE_DECLARATIONS_H
#define TXE_DECLARATIONS_H

#include "kernel/tokens.h"

enum {
    TXE_MAX_DECLARATIONS = 256,
    TXE_MAX_UNIFORM_NAME = 48
};

typedef struct {
    char name[TXE_MAX_UNIFORM_NAME + 1];
    int line;
    int length; /* Of an array; 0 if it is none, or the length is beyond us. */
    float *defaults;
    int default_count;
} txe_declaration;

typedef struct {
    txe_declaration list[TXE_MAX_DECLARATIONS];
    int count;
} txe_declarations;

/* Also lifts the defaults, which GLSL ES does not allow, by dropping their tokens. Start from
 * {}, and free the result even on failure. */
txe_status txe_lift_declarations(txe_declarations *out, txe_tokens *tokens, txe_error *error);
void txe_declarations_free(txe_declarations *declarations);

const txe_declaration *txe_find_declaration(const txe_declarations *declarations, const char *name);

#endif
