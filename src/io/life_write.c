#include "io/life_text.h"

enum {
    RLE_LINE = 70
};

typedef struct {
    FILE *file;
    int column;
} rle_writer;

static void write_item(rle_writer *writer, int count, char tag) {
    char item[16];
    if (count == 0)
        return;
    int length = count == 1 ? snprintf(item, sizeof item, "%c", tag)
                            : snprintf(item, sizeof item, "%d%c", count, tag);
    if (writer->column + length > RLE_LINE) {
        fputc('\n', writer->file);
        writer->column = 0;
    }
    fputs(item, writer->file);
    writer->column += length;
}

static const uint8_t *row_of(const txe_view *cells, int y) {
    return (const uint8_t *)cells->pixels + y * cells->stride;
}

static void write_rule(FILE *file, const txe_life_opts *board) {
    char rule[TXE_LIFE_RULE_TEXT];
    fputs(txe_life_rule_format(rule, board->rule), file);
    if (board->wrap)
        fprintf(file, ":T%d,%d", board->width, board->height);
    fputc('\n', file);
}

void txe_life_write_rle(FILE *file, const txe_life_pattern *pattern) {
    const txe_view *cells = &pattern->cells;
    fprintf(file, "x = %d, y = %d, rule = ", cells->width, cells->height);
    write_rule(file, &pattern->board);
    rle_writer writer = {file, 0};
    for (int y = 0, written_y = 0; y < cells->height; y++) {
        const uint8_t *row = row_of(cells, y);
        for (int x = 0, end = 0; x < cells->width; x = end) {
            while (end < cells->width && row[end] == row[x])
                end++;
            if (!row[x] && end == cells->width)
                break;
            write_item(&writer, y - written_y, '$');
            write_item(&writer, end - x, row[x] ? 'o' : 'b');
            written_y = y;
        }
    }
    write_item(&writer, 1, '!');
    fputc('\n', file);
}

void txe_life_write_plaintext(FILE *file, const txe_life_pattern *pattern) {
    fputs("!Rule: ", file);
    write_rule(file, &pattern->board);
    for (int y = 0; y < pattern->cells.height; y++) {
        for (int x = 0; x < pattern->cells.width; x++)
            fputc(row_of(&pattern->cells, y)[x] ? 'O' : '.', file);
        fputc('\n', file);
    }
}
