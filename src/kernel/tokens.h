/* A kernel's text as words, numbers and marks. Nothing here knows GLSL's grammar. */
#ifndef TXE_TOKENS_H
#define TXE_TOKENS_H

#include "base/error.h"

typedef enum {
    TXE_TOKEN_END,
    TXE_TOKEN_WORD,
    TXE_TOKEN_INTEGER,
    TXE_TOKEN_FLOAT,
    TXE_TOKEN_MARK,
} txe_token_kind;

typedef struct txe_token {
    txe_token_kind kind;
    const char *text; /* Not terminated. */
    int length, line;
    struct txe_token *inside; /* The bracket or brace that is open here, if any. */
    int commas;               /* Of an opening bracket: those directly inside it. */
    bool in_directive;        /* On a line that starts with '#'. */
    bool dropped;             /* The compiler does not see it. */
} txe_token;

typedef struct {
    const char *name; /* For messages. Borrowed. */
    char *text;       /* With LF for every line end, and spaces for comments. */
    txe_token *list;  /* Ends with TXE_TOKEN_END. */
    int last_line;
} txe_tokens;

/* Free the tokens even if this fails. */
txe_status txe_tokenize(txe_tokens *out, const char *name, const char *bytes, size_t size,
                        txe_error *error);
txe_status txe_tokenize_file(txe_tokens *out, const char *path, txe_error *error);
void txe_tokens_free(txe_tokens *tokens);

bool txe_token_is(const txe_token *token, const char *text);
bool txe_tokens_match(const txe_token *a, const txe_token *b);

/* Whether the token is in a list of words that are separated by spaces. */
bool txe_token_among(const txe_token *token, const char *words);

bool txe_tokens_have(const txe_tokens *tokens, const char *word);

/* Fails with "NAME:LINE: ...". */
#define txe_fail_at(tokens, line, error, format, ...)                                              \
    txe_error_set(error, TXE_ERR_SHADER, "%s:%d: " format, (tokens)->name, line, __VA_ARGS__)

#endif
