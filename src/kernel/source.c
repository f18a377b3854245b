#include "kernel/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shaders.h"

enum {
    MAX_FUNCTIONS = 1024
};

/* The names that kernel_shadercl.glsl stands in for, and then those that desktop drivers let a
 * kernel use but GLSL ES reserves. */
static const char shadercl_words[] =
    "gl_FragColor texture texture2D "
    "active buffer coherent common filter flat layout partition patch precise readonly resource "
    "restrict sample shared smooth subroutine superp writeonly";

/* GLSL ES 3 forbids a function that has a built-in's name, such as a min() of three. */
typedef struct {
    const txe_token *names[MAX_FUNCTIONS];
    int count;
} functions;

static void find_functions(functions *found, const txe_token *list) {
    for (const txe_token *token = list + 1; token->kind && found->count < MAX_FUNCTIONS; token++)
        if (!token->inside && !token->in_directive && token[-1].kind == TXE_TOKEN_WORD &&
            token->kind == TXE_TOKEN_WORD && token->text[0] != '_' && txe_token_is(token + 1, "("))
            found->names[found->count++] = token;
}

static bool calls_own_function(const txe_token *token, const functions *own) {
    if (!txe_token_is(token + 1, "("))
        return false;
    for (int i = 0; i < own->count; i++)
        if (txe_tokens_match(token, own->names[i]) && token[1].commas == own->names[i][1].commas)
            return true;
    return false;
}

static void write_token(FILE *out, const txe_token *token, txe_dialect dialect,
                        const functions *own) {
    bool shadercl = dialect == TXE_DIALECT_SHADERCL;
    if (txe_token_is(token, "main") || (shadercl && txe_token_among(token, shadercl_words)) ||
        calls_own_function(token, own))
        fputs(TXE_USER_PREFIX, out);
    bool suffix =
        shadercl && token->kind == TXE_TOKEN_FLOAT && strchr("fF", token->text[token->length - 1]);
    fwrite(token->text, 1, token->length - suffix, out);
}

/* The extension converts an integer everywhere but after `return`. */
typedef struct {
    bool in_float_function, open;
} return_cast;

static void cast_returns(FILE *out, return_cast *cast, const txe_token *token) {
    if (token->in_directive)
        return;
    if (!token->inside && token->kind == TXE_TOKEN_WORD && token[1].kind == TXE_TOKEN_WORD &&
        txe_token_is(token + 2, "("))
        cast->in_float_function = txe_token_is(token, "float");
    bool opens = cast->in_float_function && txe_token_is(token, "return");
    bool closes = cast->open && txe_token_is(token + 1, ";");
    fputs(opens ? " float(" : closes ? ")" : "", out);
    cast->open = opens || (cast->open && !closes);
}

static void write_kernel(FILE *out, const txe_source *source, bool lenient) {
    functions own = {.count = 0};
    return_cast cast = {};
    if (lenient)
        find_functions(&own, source->tokens.list);
    const char *written = source->tokens.text;
    for (const txe_token *token = source->tokens.list; token->kind; token++) {
        fwrite(written, 1, token->text - written, out);
        if (!token->dropped)
            write_token(out, token, source->dialect, &own);
        if (lenient)
            cast_returns(out, &cast, token);
        written = token->text + token->length;
    }
    fputc('\n', out);
}

static int write_lines(FILE *out, const char *text) {
    int count = 0;
    fputs(text, out);
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

/* Drivers disagree on what #line means and on how to number several strings, so the compiler gets
 * one string, and we count the lines before the user's. */
txe_status txe_source_write(txe_source *source, bool lenient, txe_error *error) {
    free(source->glsl);
    source->glsl = nullptr;
    size_t size;
    FILE *out = open_memstream(&source->glsl, &size);
    if (!out)
        return txe_error_memory(error);
    source->lines_before = write_lines(
        out, lenient ? TXE_LENIENT_GLSL "#extension GL_EXT_shader_implicit_conversions : require\n"
                     : TXE_CORE_GLSL);
    const txe_shader *prelude = source->dialect == TXE_DIALECT_SHADERCL
                                    ? &txe_shader_kernel_shadercl
                                    : &txe_shader_kernel_helpers;
    for (const char *const *part = prelude->parts; *part; part++)
        source->lines_before += write_lines(out, *part);
    write_kernel(out, source, lenient);
    bool failed = ferror(out);
    return fclose(out) != 0 || failed || !source->glsl ? txe_error_memory(error) : TXE_OK;
}

static txe_status handle_directive(txe_token *hash, const txe_source *source, txe_error *error) {
    const txe_token *name = hash + 1;
    bool version = txe_token_is(name, "version"), strict = source->dialect != TXE_DIALECT_SHADERCL;
    if (txe_token_is(name, "extension") || (strict && version && !txe_token_is(name + 1, "100")))
        return txe_fail_at(&source->tokens, hash->line, error, "%s",
                           "a kernel is GLSL ES 1.00 with no extension; take this line out");
    if (version || txe_token_is(name, "line"))
        for (txe_token *token = hash; token->kind && token->line == hash->line; token++)
            token->dropped = true;
    return TXE_OK;
}

txe_status txe_source_prepare(txe_source *source, txe_error *error) {
    txe_tokens *tokens = &source->tokens;
    for (txe_token *token = tokens->list; token->kind; token++)
        if (txe_token_is(token, "#") && !token->dropped)
            TXE_TRY(handle_directive(token, source, error));
    if (!txe_tokens_have(tokens, "main"))
        return txe_fail_at(tokens, 1, error, "%s",
                           "a kernel needs \"void main()\", which sets gl_FragColor");
    return txe_lift_declarations(&source->declarations, tokens, error);
}

void txe_source_free(txe_source *source) {
    txe_tokens_free(&source->tokens);
    txe_declarations_free(&source->declarations);
    free(source->glsl);
    source->glsl = nullptr;
}
