#include "kernel/tokens.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <texeleye/kernel.h>

#include "base/text.h"

#define DIGITS "0123456789"
#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS

bool txe_token_is(const txe_token *token, const char *text) {
    return strncmp(token->text, text, token->length) == 0 && text[token->length] == '\0';
}

bool txe_tokens_match(const txe_token *a, const txe_token *b) {
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

bool txe_token_among(const txe_token *token, const char *words) {
    char word[32] = "";
    if (token->length == 0 || token->length >= (int)sizeof word)
        return false;
    memcpy(word, token->text, token->length);
    return txe_has_word(words, word);
}

bool txe_tokens_have(const txe_tokens *tokens, const char *word) {
    for (const txe_token *token = tokens->list; token->kind; token++)
        if (txe_token_is(token, word))
            return true;
    return false;
}

static void copy_with_plain_line_ends(char *text, const char *bytes, size_t size) {
    size_t mark = size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (size_t i = mark; i < size; i++)
        if (bytes[i] != '\n' || i == 0 || bytes[i - 1] != '\r')
            *text++ = (char)(bytes[i] == '\r' ? '\n' : bytes[i]);
    *text = '\0';
}

/* Some drivers refuse anything but ASCII even in a comment. */
static txe_status blank_comments(txe_tokens *tokens, txe_error *error) {
    const char *comment_end = tokens->text;
    int line = 1;
    for (char *at = tokens->text; *at; at++) {
        if (at >= comment_end && at[0] == '/' && at[1] == '/')
            comment_end = at + strcspn(at, "\n");
        if (at >= comment_end && at[0] == '/' && at[1] == '*') {
            const char *close = strstr(at + 2, "*/");
            if (!close)
                return txe_fail_at(tokens, line, error, "%s", "this comment is never closed");
            comment_end = close + 2;
        }
        if (*at == '\n')
            line++;
        else if (at < comment_end || strchr("\t\v\f", *at))
            *at = ' ';
        else if (*at < ' ' || *at > '~')
            return txe_fail_at(tokens, line, error,
                               "the byte 0x%02x is not GLSL, which is ASCII outside its comments",
                               (unsigned char)*at);
    }
    return TXE_OK;
}

static void measure(txe_token *token) {
    const char *text = token->text, *end = text + strspn(text, WORD_CHARACTERS);
    token->kind = end > text ? TXE_TOKEN_WORD : TXE_TOKEN_MARK;
    if (strspn(text + (*text == '.'), DIGITS) > 0) {
        end += *end == '.' ? 1 + strspn(end + 1, WORD_CHARACTERS) : 0;
        if ((end[-1] == 'e' || end[-1] == 'E') && (*end == '-' || *end == '+'))
            end += 1 + strspn(end + 1, WORD_CHARACTERS);
        bool whole = text + strspn(text, DIGITS) == end || text[1] == 'x' || text[1] == 'X';
        token->kind = whole ? TXE_TOKEN_INTEGER : TXE_TOKEN_FLOAT;
    }
    token->length = end > text ? (int)(end - text) : 1;
}

/* Returns the bracket that is open after the token. */
static txe_token *nest(txe_token *token, txe_token *open) {
    if (open && strchr(")]}", *token->text))
        open = open->inside;
    token->inside = open;
    if (open && *token->text == ',')
        open->commas++;
    return strchr("([{", *token->text) ? token : open;
}

static void split(txe_tokens *tokens) {
    txe_token *token = tokens->list, *open = nullptr;
    int line = 1, directive_line = 0;
    const char *at = tokens->text;
    while (*at) {
        if (*at == ' ' || *at == '\n') {
            line += *at++ == '\n';
            continue;
        }
        if (*at == '#' && tokens->last_line < line)
            directive_line = line;
        *token = (txe_token){.text = at, .line = line, .in_directive = line == directive_line};
        measure(token);
        open = nest(token, open);
        at += token++->length;
        tokens->last_line = line;
    }
    *token = (txe_token){.text = at, .line = tokens->last_line};
}

txe_status txe_tokenize(txe_tokens *out, const char *name, const char *bytes, size_t size,
                        txe_error *error) {
    *out = (txe_tokens){.name = name};
    if (size > TXE_MAX_KERNEL_TEXT)
        return txe_error_set(error, TXE_ERR_LIMIT, "%s: a kernel is limited to %d bytes", name,
                             TXE_MAX_KERNEL_TEXT);
    if (memchr(bytes, '\0', size))
        return txe_error_set(error, TXE_ERR_DATA, "%s holds zero bytes; a kernel is UTF-8 text",
                             name);
    out->text = malloc(size + 1);
    out->list = calloc(size + 1, sizeof *out->list);
    if (!out->text || !out->list)
        return txe_error_memory(error);
    copy_with_plain_line_ends(out->text, bytes, size);
    TXE_TRY(blank_comments(out, error));
    split(out);
    return TXE_OK;
}

static txe_status read_and_tokenize(txe_tokens *out, const char *path, FILE *file, char *bytes,
                                    txe_error *error) {
    size_t size = fread(bytes, 1, TXE_MAX_KERNEL_TEXT + 1, file);
    return ferror(file) ? txe_error_errno(error, "cannot read %s", path)
                        : txe_tokenize(out, path, bytes, size, error);
}

txe_status txe_tokenize_file(txe_tokens *out, const char *path, txe_error *error) {
    *out = (txe_tokens){.name = path};
    FILE *file = fopen(path, "rbe");
    if (!file)
        return txe_error_errno(error, "cannot open %s", path);
    char *bytes = malloc(TXE_MAX_KERNEL_TEXT + 1);
    txe_status status =
        bytes ? read_and_tokenize(out, path, file, bytes, error) : txe_error_memory(error);
    free(bytes);
    fclose(file);
    return status;
}

void txe_tokens_free(txe_tokens *tokens) {
    free(tokens->text);
    free(tokens->list);
    *tokens = (txe_tokens){};
}
