#include "kernel/constant.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/text.h"

// NOLINTBEGIN(misc-no-recursion): MAX_DEPTH bounds it.

enum {
    MAX_DEPTH = 32
};

typedef struct {
    double value;
    bool integer; /* As in GLSL, 1 / 2 is 0. */
} number;

static bool read_sum(number *out, txe_constant_reader *reader);
static bool read_factor(number *out, txe_constant_reader *reader);

static bool take(txe_constant_reader *reader, const char *text) {
    bool found = txe_token_is(reader->at, text);
    reader->at += found;
    return found;
}

static bool read_literal(number *out, const txe_token *token) {
    char text[64] = "";
    if (token->length >= (int)sizeof text)
        return false;
    out->integer = token->kind == TXE_TOKEN_INTEGER;
    bool suffix = !out->integer && strchr("fF", token->text[token->length - 1]);
    memcpy(text, token->text, token->length - suffix);
    return txe_parse_number(&out->value, text);
}

/* Null unless there is exactly one, since we do not know which side of an #if counts. */
static const txe_token *definition_of(const txe_token *name, const txe_tokens *tokens) {
    const txe_token *found = nullptr;
    for (const txe_token *token = tokens->list + 2; token < name; token++) {
        if (!txe_tokens_match(token, name) ||
            !(txe_token_is(token - 1, "define") || txe_token_is(token - 2, "const")))
            continue;
        if (found)
            return nullptr;
        found = token;
    }
    return found;
}

static bool read_named(number *out, txe_constant_reader *reader, const txe_token *use) {
    const txe_token *name =
        reader->lookups++ < TXE_MAX_CONSTANT_LOOKUPS ? definition_of(use, reader->tokens) : nullptr;
    if (!name)
        return false;
    reader->at = name + 1;
    bool read = name->in_directive ? read_factor(out, reader) && reader->at->line > name->line
                                   : take(reader, "=") && read_sum(out, reader) &&
                                         txe_token_among(reader->at, ", ;");
    if (!name->in_directive)
        out->integer = txe_token_is(name - 1, "int");
    reader->at = use + 1;
    return read;
}

static bool read_operand(number *out, txe_constant_reader *reader) {
    const txe_token *token = reader->at;
    if (!token->kind)
        return false;
    reader->at++;
    if (txe_token_among(token, "+ -")) {
        bool read = read_factor(out, reader);
        out->value *= txe_token_is(token, "-") ? -1 : 1;
        return read;
    }
    if (txe_token_is(token, "("))
        return read_sum(out, reader) && take(reader, ")");
    if (txe_token_among(token, "true false")) {
        out->value = txe_token_is(token, "true");
        return true;
    }
    return token->kind == TXE_TOKEN_WORD ? read_named(out, reader, token)
                                         : read_literal(out, token);
}

static bool read_factor(number *out, txe_constant_reader *reader) {
    *out = (number){};
    bool read = ++reader->depth < MAX_DEPTH && read_operand(out, reader);
    reader->depth--;
    return read;
}

static bool read_product(number *out, txe_constant_reader *reader) {
    bool read = read_factor(out, reader);
    while (read && txe_token_among(reader->at, "* /")) {
        bool divide = txe_token_is(reader->at++, "/");
        number right;
        read = read_factor(&right, reader);
        out->integer &= right.integer;
        out->value = divide ? out->value / right.value : out->value * right.value;
        out->value = out->integer ? trunc(out->value) : out->value;
    }
    return read;
}

static bool read_sum(number *out, txe_constant_reader *reader) {
    bool read = read_product(out, reader);
    while (read && txe_token_among(reader->at, "+ -")) {
        number right; /* The sign is read with it. */
        read = read_product(&right, reader);
        out->integer &= right.integer;
        out->value += right.value;
    }
    return read;
}

static bool append(txe_constant_reader *reader, double value) {
    if (reader->count == TXE_MAX_UNIFORM_FLOATS || !(fabs(value) <= FLT_MAX))
        return false;
    reader->values[reader->count++] = (float)value;
    return true;
}

static bool read_list(txe_constant_reader *reader, const char *end) {
    bool read = ++reader->depth < MAX_DEPTH;
    do
        read = read && txe_read_constant(reader);
    while (read && take(reader, ","));
    reader->depth--;
    return read && take(reader, end);
}

/* One number fills a vector, or a matrix's diagonal. */
static bool spread_last(txe_constant_reader *reader, const txe_token *type) {
    int side = type->text[type->length - 1] - '0';
    bool matrix = type->text[0] == 'm', fits = true;
    float value = reader->values[reader->count - 1];
    for (int i = 1; i < (matrix ? side * side : side); i++)
        fits &= append(reader, matrix && i % (side + 1) ? 0 : value);
    return fits;
}

bool txe_read_constant(txe_constant_reader *reader) {
    if (take(reader, "{"))
        return read_list(reader, "}");
    const txe_token *type = reader->at;
    bool compound =
        txe_token_among(type, "vec2 vec3 vec4 ivec2 ivec3 ivec4 bvec2 bvec3 bvec4 mat2 mat3 mat4");
    number scalar;
    if (!compound && !txe_token_among(type, "float int bool"))
        return read_sum(&scalar, reader) && append(reader, scalar.value);

    reader->at++;
    if (take(reader, "[") && !take(reader, "]") &&
        !(read_sum(&scalar, reader) && take(reader, "]")))
        return false;
    int first = reader->count;
    if (!take(reader, "(") || !read_list(reader, ")"))
        return false;
    return !compound || reader->count > first + 1 || spread_last(reader, type);
}

// NOLINTEND(misc-no-recursion)
