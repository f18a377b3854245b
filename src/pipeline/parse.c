#include "pipeline/parse.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define SPACES " \t\r\n"

typedef struct {
    txe_parsed *parsed;
    txe_error *error;
    size_t at;
    int numbers_used, settings_used;
} parser;

static txe_status mark(const txe_parsed *parsed, size_t start, size_t length, txe_error *error) {
    enum {
        CONTEXT = 60
    };
    size_t from = start > CONTEXT ? start - CONTEXT : 0;
    char line[3 * CONTEXT + 1] = "", marks[2 * CONTEXT + 2] = "";
    txe_append(line, sizeof line, "%s", parsed->text + from);
    for (size_t i = 0; line[i]; i++) {
        if (iscntrl((unsigned char)line[i]))
            line[i] = ' ';
        bool starts_character = ((unsigned char)line[i] & 0xc0) != 0x80;
        if (starts_character && from + i < start + length)
            txe_append(marks, sizeof marks, from + i < start ? " " : "^");
    }
    return txe_error_set(error, TXE_ERR_SYNTAX, "%s\n  %s\n  %s%s", error->message, line, marks,
                         strchr(marks, '^') ? "" : "^");
}

txe_status txe_point_at(const txe_parsed *parsed, const char *word, txe_error *error) {
    return mark(parsed, word - parsed->words, strlen(word), error);
}

static txe_status fail_here(parser *parser, const char *message) {
    txe_error_format(parser->error, "%s", message);
    return mark(parser->parsed, parser->at, 1, parser->error);
}

static char peek(parser *parser) {
    parser->at += strspn(parser->parsed->text + parser->at, SPACES);
    return parser->parsed->text[parser->at];
}

static bool accept_mark(parser *parser, char wanted) {
    bool found = peek(parser) == wanted;
    parser->at += found;
    return found;
}

static const char *take(parser *parser, size_t length) {
    char *word = parser->parsed->words + parser->at;
    memcpy(word, parser->parsed->text + parser->at, length);
    word[length] = '\0';
    parser->at += length;
    return word;
}

static const char *take_until(parser *parser, const char *enders) {
    peek(parser);
    const char *start = parser->parsed->text + parser->at;
    size_t length = strcspn(start, enders);
    while (length > 0 && strchr(SPACES, start[length - 1]))
        length--;
    return take(parser, length);
}

static bool add_number(parser *parser, txe_setting *setting, const char *word) {
    double number;
    if (!txe_parse_number(&number, word))
        return false;
    parser->parsed->numbers[parser->numbers_used++] = (float)number;
    setting->numbers.count++;
    return true;
}

static txe_status parse_list(parser *parser, txe_setting *setting) {
    size_t start = parser->at++;
    do {
        const char *word = take_until(parser, ",]:" SPACES);
        if (!add_number(parser, setting, word)) {
            txe_error_format(parser->error, "a list holds numbers, as in [1,2,1]");
            return txe_point_at(parser->parsed, word, parser->error);
        }
    } while (accept_mark(parser, ','));
    if (!accept_mark(parser, ']'))
        return fail_here(parser, "expected ',' or the ']' that ends the list");
    size_t length = parser->at - start;
    parser->at = start;
    setting->text = take(parser, length);
    return TXE_OK;
}

static txe_status parse_value(parser *parser, txe_setting *setting) {
    setting->numbers.values = parser->parsed->numbers + parser->numbers_used;
    char first = peek(parser);
    if (first == '[')
        return parse_list(parser, setting);
    if (first == '"' || first == '\'') {
        const char *start = parser->parsed->text + parser->at + 1, *end = strchr(start, first);
        if (!end)
            return fail_here(parser, "this quote is never closed");
        parser->at++;
        setting->text = take(parser, end - start);
        parser->at++;
    } else {
        setting->text = take_until(parser, ",:");
        if (!setting->text[0])
            return fail_here(parser, "expected a value after '='");
    }
    add_number(parser, setting, setting->text);
    return TXE_OK;
}

static txe_status parse_stage(parser *parser, txe_written_stage *stage) {
    stage->name = take_until(parser, ",:=" SPACES);
    if (!stage->name[0])
        return fail_here(parser, "expected the name of a stage, such as copy");
    stage->settings = parser->parsed->settings + parser->settings_used;
    while (accept_mark(parser, ':')) {
        txe_setting *setting = &stage->settings[stage->setting_count++];
        parser->settings_used++;
        setting->name = take_until(parser, ",:=" SPACES);
        if (!setting->name[0] || !accept_mark(parser, '='))
            return fail_here(parser,
                             "expected an option as name=value; quote a value that has ':' in it");
        TXE_TRY(parse_value(parser, setting));
    }
    return TXE_OK;
}

txe_status txe_parse_pipeline(txe_parsed *parsed, const char *text, txe_error *error) {
    size_t length = strnlen(text, TXE_MAX_PIPELINE_TEXT + 1);
    if (length > TXE_MAX_PIPELINE_TEXT)
        return txe_error_set(error, TXE_ERR_LIMIT, "pipeline text is limited to %d bytes",
                             TXE_MAX_PIPELINE_TEXT);
    /* A number takes at least two characters with its separator, and a setting four. */
    *parsed = (txe_parsed){.text = malloc(length + 1),
                           .words = malloc(length + 1),
                           .numbers = calloc(length / 2 + 1, sizeof(float)),
                           .settings = calloc(length / 4 + 1, sizeof(txe_setting))};
    if (!parsed->text || !parsed->words || !parsed->numbers || !parsed->settings)
        return txe_error_memory(error);
    memcpy(parsed->text, text, length + 1);

    parser parser = {.parsed = parsed, .error = error};
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0)
        parser.at = 3;
    do {
        if (parsed->stage_count == TXE_MAX_STAGES)
            return txe_error_set(error, TXE_ERR_LIMIT, "a pipeline is limited to %d stages",
                                 TXE_MAX_STAGES);
        TXE_TRY(parse_stage(&parser, &parsed->stages[parsed->stage_count++]));
    } while (accept_mark(&parser, ','));
    if (peek(&parser) == '=')
        return fail_here(&parser, "an option follows its stage after ':', as in gaussian:size=5");
    return peek(&parser)
               ? fail_here(&parser, "expected ',' before the next stage, or ':' before an option")
               : TXE_OK;
}

void txe_parsed_free(txe_parsed *parsed) {
    free(parsed->text);
    free(parsed->words);
    free(parsed->numbers);
    free(parsed->settings);
}
