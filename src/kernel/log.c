#include "kernel/log.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum {
    MOST_SHOWN = 4,
    LONGEST_QUOTE = 160
};

#define APPEND(error, ...) txe_append((error)->message, sizeof(error)->message, __VA_ARGS__)

static bool skip(const char **text, const char *prefix) {
    bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

/* "0:12(5): error: ", "0(12) : error C1008: ", "0:12: L0002: " or "ERROR: 0:12: ". */
static long skip_location(const char **text) {
    skip(text, "ERROR: ");
    if (skip(text, "(0) : ")) /* NVIDIA's place for the end of the text. */
        return LONG_MAX;
    if (!skip(text, "0:") && !skip(text, "0("))
        return 0;
    char *end;
    long line = strtol(*text, &end, 10);
    *text = end + strspn(end, "()0123456789");
    *text += strspn(*text, ": ");
    return line;
}

static void copy_in_users_words(txe_complaint *out, const char *text) {
    size_t length = 0;
    while (*text && *text != '\n' && length < sizeof out->text - 1)
        if (!skip(&text, TXE_USER_PREFIX))
            out->text[length++] = *text++;
    while (length > 0 && strchr(" \r", out->text[length - 1]))
        length--;
    out->text[length] = '\0';
}

static bool is_chatter(const char *text) {
    return !*text || skip(&text, "warning") || skip(&text, "WARNING") ||
           strstr(text, "compilation terminated") || strstr(text, "compilation errors.");
}

bool txe_next_complaint(txe_complaint *out, const char **log, const txe_source *source) {
    while (**log) {
        const char *text = *log;
        *log += strcspn(*log, "\n");
        skip(log, "\n");
        long line = skip_location(&text);
        bool users = line > source->lines_before;
        if (users && line - source->lines_before < source->tokens.last_line)
            out->line = (int)(line - source->lines_before);
        else
            out->line = users ? source->tokens.last_line : 0;
        skip(&text, "error: ");
        copy_in_users_words(out, text);
        if (!is_chatter(out->text))
            return true;
    }
    return false;
}

static bool is_float_in_disguise(const txe_token *token) {
    return token->kind == TXE_TOKEN_INTEGER && !(token->inside && *token->inside->text == '[');
}

static void quote(txe_error *error, const txe_tokens *tokens, int line, bool as_floats) {
    const char *written = nullptr;
    char text[LONGEST_QUOTE] = "";
    for (const txe_token *token = tokens->list; token->kind && token->line <= line; token++) {
        if (token->line < line)
            continue;
        const char *start = written ? written : token->text;
        written = token->text + token->length;
        txe_append(text, sizeof text, "%.*s%s", (int)(written - start), start,
                   as_floats && is_float_in_disguise(token) ? ".0" : "");
    }
    if (written)
        APPEND(error, "\n    %s", text);
}

int txe_explain_log(txe_error *error, const char *log, const txe_source *source) {
    const txe_tokens *tokens = &source->tokens;
    txe_error told = {""};
    txe_complaint complaint;
    int first = 0, previous = 0, shown = 0;
    while (shown < MOST_SHOWN && txe_next_complaint(&complaint, &log, source)) {
        /* What follows a line's first error mostly comes of it. */
        if (previous && (!complaint.line || complaint.line == previous))
            continue;
        APPEND(&told, "%s%s:", shown++ ? "\n" : "", tokens->name);
        if (complaint.line)
            APPEND(&told, "%d:", complaint.line);
        APPEND(&told, " %s", complaint.text);
        quote(&told, tokens, complaint.line, false);
        previous = complaint.line;
        first = first ? first : previous;
    }
    if (!shown)
        APPEND(&told, "%s does not compile, and the driver does not say why", tokens->name);
    *error = told;
    return first;
}

void txe_suggest_floats(txe_error *error, const txe_tokens *tokens, int line) {
    APPEND(error,
           "\nThis GPU does not mix integers with floats. If line %d does, write float(i) "
           "for i, and 2.0 for 2",
           line);
    for (const txe_token *token = tokens->list; token->kind; token++) {
        if (token->line == line && is_float_in_disguise(token)) {
            APPEND(error, ":");
            quote(error, tokens, line, true);
            return;
        }
    }
}
