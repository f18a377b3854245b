#include "io/life_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/layout.h"
#include "io/lines.h"

#define BLANKS " \t"

typedef struct {
    txe_lines lines;
    txe_life_pattern *pattern;
    int width, height; /* As an RLE header gives them, or of the plaintext so far. */
    int x, y;
    int count;       /* Of the RLE item that is being read; -1 before its first digit. */
    txe_buffer rows; /* Plaintext's cells, with '\n' after each row. */
    size_t rows_size;
} reader;

static txe_status check_size(reader *reader, int64_t width, int64_t height) {
    txe_status status = txe_check_size(width ? width : 1, height ? height : 1, reader->lines.error);
    if (status != TXE_OK)
        txe_lines_locate(&reader->lines);
    return status;
}

static txe_status allocate_cells(reader *reader) {
    TXE_TRY(check_size(reader, reader->width, reader->height));
    int width = txe_max(reader->width, 1), height = txe_max(reader->height, 1);
    reader->pattern->cells = txe_view_of(nullptr, TXE_LAYOUT_GREY, width, height, 0);
    reader->pattern->cells.pixels = calloc(width, height);
    return reader->pattern->cells.pixels ? TXE_OK : txe_error_memory(reader->lines.error);
}

static uint8_t *cell_at(const reader *reader) {
    return (uint8_t *)reader->pattern->cells.pixels + (size_t)reader->y * reader->width + reader->x;
}

static txe_status refuse_character(reader *reader, char character, const char *allowed) {
    if (character > ' ' && character <= '~')
        return txe_lines_fail(&reader->lines, "unexpected '%c'; %s", character, allowed);
    return txe_lines_fail(&reader->lines, "unexpected byte 0x%02x; %s", (unsigned char)character,
                          allowed);
}

static void remove_blanks(char *text) {
    char *kept = text;
    for (; *text; text++)
        if (!strchr(BLANKS, *text))
            *kept++ = *text;
    *kept = '\0';
}

static bool skip(char **text, const char *prefix) {
    bool found = strncasecmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

/* Saturates just past the largest side. */
static int add_digit(int number, char digit) {
    return txe_min(txe_max(number, 0) * 10 + (digit - '0'), TXE_MAX_SIDE + 1);
}

static bool read_side(int *out, char **text) {
    for (*out = -1; isdigit((unsigned char)**text); ++*text)
        *out = add_digit(*out, **text);
    return *out >= 0;
}

/* Golly writes a bounded board after the rule: ":P30,20" for a plane, ":T30,20" for a torus. */
static txe_status read_bounds(reader *reader, char *text) {
    txe_life_opts *board = &reader->pattern->board;
    char *at = text;
    board->wrap = skip(&at, "T");
    bool read = (board->wrap || skip(&at, "P")) && read_side(&board->width, &at);
    board->height = board->width;
    if (read && skip(&at, ","))
        read = read_side(&board->height, &at);
    if (read && !*at && board->width && board->height)
        return TXE_OK;
    return txe_lines_fail(&reader->lines,
                          "the board ':%.40s' is not a plane or a torus such as :P30,20 or :T30,20",
                          text);
}

static txe_status read_rule(reader *reader, char *text) {
    char *bounds = strchr(text, ':');
    if (bounds)
        *bounds++ = '\0';
    if (!txe_life_rule_parse(&reader->pattern->board.rule, text))
        return txe_lines_fail(&reader->lines, "'%.40s' is not a rule such as B3/S23", text);
    return bounds ? read_bounds(reader, bounds) : TXE_OK;
}

static txe_status read_rle_header(reader *reader, char *text) {
    bool sized = skip(&text, "x=") && read_side(&reader->width, &text) && skip(&text, ",y=") &&
                 read_side(&reader->height, &text);
    if (!sized || (*text && !skip(&text, ",rule=")))
        return txe_lines_fail(&reader->lines,
                              "expected a header such as \"x = 3, y = 3, rule = B3/S23\"");
    if (reader->width > TXE_MAX_SIDE || reader->height > TXE_MAX_SIDE)
        return txe_lines_fail(&reader->lines, "a pattern is limited to %d cells a side",
                              TXE_MAX_SIDE);
    if (*text)
        TXE_TRY(read_rule(reader, text));
    return allocate_cells(reader);
}

static txe_status read_rle_item(reader *reader, char tag) {
    int count = reader->count < 0 ? 1 : reader->count;
    reader->count = -1;
    if (tag == '$') {
        reader->x = 0;
        reader->y = txe_min(reader->y + count, TXE_MAX_SIDE);
        return TXE_OK;
    }
    if (!strchr("bB.oOA", tag))
        return refuse_character(reader, tag, "RLE has counts, b, o, $ and a final !");
    if (strchr("oOA", tag)) {
        if (reader->x + count > reader->width || reader->y >= reader->height)
            return txe_lines_fail(&reader->lines, "a live cell lies outside the header's %dx%d",
                                  reader->width, reader->height);
        memset(cell_at(reader), UINT8_MAX, count);
    }
    reader->x = txe_min(reader->x + count, TXE_MAX_SIDE);
    return TXE_OK;
}

static txe_status read_rle(reader *reader) {
    txe_lines *lines = &reader->lines;
    TXE_TRY(read_rle_header(reader, lines->text));
    txe_status status;
    while ((status = txe_lines_next(lines)) == TXE_OK) {
        remove_blanks(lines->text);
        for (const char *at = lines->text; *at && lines->text[0] != '#'; at++) {
            if (*at == '!')
                return TXE_OK;
            if (isdigit((unsigned char)*at))
                reader->count = add_digit(reader->count, *at);
            else
                TXE_TRY(read_rle_item(reader, *at));
        }
    }
    return status == TXE_END ? txe_lines_fail(lines, "the pattern is cut short: it has no final !")
                             : status;
}

/* A blank line is an empty row, unless no row follows it. */
static txe_status add_plaintext_row(reader *reader, char *text) {
    size_t length = strspn(text, ".oO*");
    if (text[length + strspn(text + length, BLANKS)])
        return refuse_character(reader, text[length],
                                "plaintext has rows of . and O, and RLE starts with \"x = \"");
    TXE_TRY(check_size(reader, (int64_t)length, ++reader->y));
    reader->width = txe_max(reader->width, (int)length);
    reader->height = length ? reader->y : reader->height;
    TXE_TRY(check_size(reader, reader->width, reader->height));
    TXE_TRY(txe_buffer_reserve(&reader->rows, reader->rows_size + length + 1, reader->lines.error));
    text[length] = '\n';
    memcpy((char *)reader->rows.data + reader->rows_size, text, length + 1);
    reader->rows_size += length + 1;
    return TXE_OK;
}

static txe_status read_plaintext(reader *reader) {
    txe_status status = TXE_OK;
    for (; status == TXE_OK; status = txe_lines_next(&reader->lines)) {
        char *text = reader->lines.text + strspn(reader->lines.text, BLANKS);
        if (*text != '!')
            TXE_TRY(add_plaintext_row(reader, text));
    }
    TXE_TRY(status == TXE_END ? allocate_cells(reader) : status);
    reader->y = 0;
    const char *rows = reader->rows.data;
    for (size_t i = 0; i < reader->rows_size; i++) {
        if (rows[i] != '.' && rows[i] != '\n')
            *cell_at(reader) = UINT8_MAX;
        reader->x = rows[i] == '\n' ? 0 : reader->x + 1;
        reader->y += rows[i] == '\n';
    }
    return TXE_OK;
}

static txe_status read_either(reader *reader) {
    txe_lines *lines = &reader->lines;
    txe_status status;
    while ((status = txe_lines_next(lines)) == TXE_OK) {
        char *text = lines->text + strspn(lines->text, BLANKS);
        if (*text && !strchr("#!xX", *text))
            return read_plaintext(reader);
        if (skip(&text, "#Life 1.0") || skip(&text, "#MCell"))
            return txe_lines_fail(lines, "this format is not read; save the pattern as RLE");
        /* Older RLE, and plaintext, give the rule in a comment. */
        bool rule = strncmp(text, "#r ", 3) == 0 ? skip(&text, "#r ") : skip(&text, "!Rule:");
        remove_blanks(rule ? text : lines->text);
        if (rule)
            TXE_TRY(read_rule(reader, text));
        else if (tolower((unsigned char)lines->text[0]) == 'x')
            return read_rle(reader);
    }
    return status == TXE_END
               ? txe_error_set(lines->error, TXE_ERR_DATA, "%s holds no pattern", lines->name)
               : status;
}

txe_status txe_life_read_text(txe_life_pattern *out, FILE *file, const char *name,
                              txe_error *error) {
    *out = (txe_life_pattern){.board = txe_life_defaults()};
    /* Some programs write a whole pattern on one line. */
    reader reader = {{.file = file, .name = name, .error = error, .limit = TXE_MAX_PIXELS},
                     .pattern = out,
                     .count = -1};
    txe_status status = read_either(&reader);
    txe_lines_free(&reader.lines);
    txe_buffer_free(&reader.rows);
    return status;
}
