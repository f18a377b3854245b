#include "kernel/declarations.h"

#include <stdlib.h>
#include <string.h>

#include "kernel/constant.h"

typedef struct {
    txe_declarations *found;
    txe_error *error;
    txe_constant_reader reader;
} scanner;

const txe_declaration *txe_find_declaration(const txe_declarations *declarations,
                                            const char *name) {
    for (int i = 0; i < declarations->count; i++)
        if (strcmp(declarations->list[i].name, name) == 0)
            return &declarations->list[i];
    return nullptr;
}

static bool read_after(txe_constant_reader *reader, const txe_token *mark, const char *ends) {
    reader->at = mark + 1;
    reader->count = 0;
    return txe_read_constant(reader) && txe_token_among(reader->at, ends);
}

static txe_status declare(txe_declaration **out, scanner *scanner, const txe_token *name) {
    txe_constant_reader *reader = &scanner->reader;
    if (scanner->found->count == TXE_MAX_DECLARATIONS || name->length > TXE_MAX_UNIFORM_NAME)
        return txe_fail_at(reader->tokens, name->line, scanner->error,
                           "a kernel is limited to %d uniforms, with names of %d characters",
                           TXE_MAX_DECLARATIONS, TXE_MAX_UNIFORM_NAME);
    txe_declaration *declaration = *out = &scanner->found->list[scanner->found->count++];
    memcpy(declaration->name, name->text, name->length);
    declaration->line = name->line;
    if (txe_token_is(name + 1, "[") && read_after(reader, name + 1, "]") &&
        reader->values[0] >= 1 && reader->values[0] <= TXE_MAX_UNIFORM_FLOATS)
        declaration->length = (int)reader->values[0];

    const txe_declaration *first = txe_find_declaration(scanner->found, declaration->name);
    if (first->defaults)
        return txe_fail_at(reader->tokens, name->line, scanner->error,
                           "'%s' has a default on line %d, so it can be declared only once",
                           first->name, first->line);
    return TXE_OK;
}

static txe_status lift_default(txe_declaration *declaration, scanner *scanner, txe_token *equals) {
    txe_constant_reader *reader = &scanner->reader;
    if (!read_after(reader, equals, ", ;"))
        return txe_fail_at(reader->tokens, equals->line, scanner->error,
                           "cannot work out the default of '%s'; write it in numbers, as in "
                           "\"= 0.5;\" or \"= vec2(1.0, 2.0);\"",
                           declaration->name);
    size_t bytes = reader->count * sizeof(float);
    if (!(declaration->defaults = malloc(bytes)))
        return txe_error_memory(scanner->error);
    memcpy(declaration->defaults, reader->values, bytes);
    declaration->default_count = reader->count;
    for (txe_token *token = equals; token < reader->at; token++)
        token->dropped = true;
    return TXE_OK;
}

/* In a statement that starts with `uniform`, a name is a word before one of [ = , ; */
static txe_status scan(scanner *scanner, txe_token *token) {
    bool in_statement = false;
    txe_declaration *declaration = nullptr;
    for (; token->kind; token++) {
        if (token->inside || token->in_directive || token->dropped)
            continue;
        if (txe_token_among(token, "uniform ;")) {
            in_statement = token->kind == TXE_TOKEN_WORD;
            declaration = nullptr;
        } else if (in_statement && token->kind == TXE_TOKEN_WORD &&
                   !txe_token_is(token - 1, "uniform") && txe_token_among(token + 1, "[ = , ;")) {
            TXE_TRY(declare(&declaration, scanner, token));
        } else if (declaration && txe_token_is(token, "=")) {
            TXE_TRY(lift_default(declaration, scanner, token));
            declaration = nullptr;
        }
    }
    return TXE_OK;
}

txe_status txe_lift_declarations(txe_declarations *out, txe_tokens *tokens, txe_error *error) {
    return scan(&(scanner){out, error, {.tokens = tokens}}, tokens->list);
}

void txe_declarations_free(txe_declarations *declarations) {
    for (int i = 0; i < declarations->count; i++)
        free(declarations->list[i].defaults);
    declarations->count = 0;
}
