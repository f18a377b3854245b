/* Works out a uniform's default or an array's length: numbers, + - * /, constructors, and names
 * that a `const` or a `#define` gives to one number. */
#ifndef TXE_CONSTANT_H
#define TXE_CONSTANT_H

#include "kernel/tokens.h"

enum {
    TXE_MAX_UNIFORM_FLOATS = 4096,
    TXE_MAX_CONSTANT_LOOKUPS = 1024
};

typedef struct {
    const txe_tokens *tokens;
    const txe_token *at; /* Moves past what is read. */
    int lookups;         /* Of names, in the whole kernel. */
    int depth;
    int count;
    float values[TXE_MAX_UNIFORM_FLOATS];
} txe_constant_reader;

/* Appends to `values`. False if the text is anything else. */
bool txe_read_constant(txe_constant_reader *reader);

#endif
