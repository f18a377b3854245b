#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "core/context.h"
#include "io/nav_files.h"
#include "nav/geometry.h"

enum {
    MOST_QUERIES = 1 << 22,
    QUERY_NUMBERS = 7 /* Width, height, the start, the goal and the length. */
};

/* Skips blank lines. */
static txe_status next_first_word(char **word, char **rest, txe_lines *lines) {
    do {
        TXE_TRY(txe_lines_next(lines));
        *rest = lines->text;
    } while (!(*word = txe_next_word(rest)));
    return TXE_OK;
}

static txe_status read_side(int *side, const char *key, const char *word, txe_lines *lines) {
    double number;
    if (*side || !word || !txe_parse_number(&number, word) ||
        !(number >= 1 && number <= TXE_MAX_SIDE) || number != floor(number))
        return txe_lines_fail(lines, "%s must be given once, from 1 to %d", key, TXE_MAX_SIDE);
    *side = (int)number;
    return TXE_OK;
}

static txe_status read_header(txe_grid *grid, txe_lines *lines) {
    char *key, *rest;
    txe_status status;
    while ((status = next_first_word(&key, &rest, lines)) == TXE_OK &&
           strcasecmp(key, "map") != 0) {
        const char *value = txe_next_word(&rest);
        if (strcasecmp(key, "width") == 0)
            TXE_TRY(read_side(&grid->width, key, value, lines));
        else if (strcasecmp(key, "height") == 0)
            TXE_TRY(read_side(&grid->height, key, value, lines));
        else if (strcasecmp(key, "type") != 0 || !value || strcasecmp(value, "octile") != 0)
            return txe_lines_fail(lines, "a Moving AI map starts with 'type octile', 'height N', "
                                         "'width N' and 'map'; a ROS map's name ends with .yaml");
    }
    if (status == TXE_END || (status == TXE_OK && !(grid->width && grid->height)))
        return txe_lines_fail(lines, "the header needs 'height N' and 'width N', and then 'map'");
    TXE_TRY(status);
    status = txe_check_size(grid->width, grid->height, lines->error);
    if (status != TXE_OK)
        txe_lines_locate(lines);
    return status;
}

static txe_status read_row(int8_t *cells, int width, const char *row, txe_lines *lines) {
    for (int x = 0; x < width && row[x]; x++) {
        int letter = toupper((unsigned char)row[x]);
        if (!strchr(".GS@OTW", letter))
            return txe_lines_fail(lines, "column %d is none of . G S @ O T W", x + 1);
        cells[x] = strchr(".GS", letter) ? TXE_CELL_FREE : TXE_CELL_OCCUPIED;
    }
    if (strlen(row) != (size_t)width)
        return txe_lines_fail(lines, "the row has %zu cells, and the width is %d", strlen(row),
                              width);
    return TXE_OK;
}

txe_status txe_movingai_read(txe_grid *grid, txe_lines *lines) {
    *grid = (txe_grid){.resolution = 1, .origin = {-0.5, -0.5, 0}};
    TXE_TRY(read_header(grid, lines));
    TXE_TRY(txe_grid_allocate(grid, lines->error));
    char *row, *rest;
    txe_status status;
    int y = 0;
    for (; (status = next_first_word(&row, &rest, lines)) == TXE_OK; y++) {
        if (y == grid->height)
            return txe_lines_fail(lines, "there are more rows than the height, %d", grid->height);
        if (txe_next_word(&rest))
            return txe_lines_fail(lines, "the row has a space in it");
        TXE_TRY(read_row(grid->cells + (size_t)y * grid->width, grid->width, row, lines));
    }
    if (status == TXE_END && y < grid->height)
        return txe_lines_fail(lines, "the map ends after %d of its %d rows", y, grid->height);
    return status == TXE_END ? TXE_OK : status;
}

/* The map's name may hold spaces, so the numbers are counted from the end. */
static txe_status read_query(txe_query *query, char *rest, txe_lines *lines, const txe_grid *grid) {
    const char *last[QUERY_NUMBERS] = {};
    int words = 0;
    for (const char *word; (word = txe_next_word(&rest)); words++)
        last[words % QUERY_NUMBERS] = word;
    double n[QUERY_NUMBERS];
    for (int i = 0; i < QUERY_NUMBERS; i++)
        if (words <= QUERY_NUMBERS || !txe_parse_number(&n[i], last[(words + i) % QUERY_NUMBERS]) ||
            !isfinite(n[i]) || (i < QUERY_NUMBERS - 1 && n[i] != floor(n[i])))
            return txe_lines_fail(lines, "a query is: bucket, map, width, height, start x and y, "
                                         "goal x and y, and length");
    if (n[0] != grid->width || n[1] != grid->height)
        return txe_lines_fail(lines, "the query is for a map of %gx%g, and this one is %dx%d", n[0],
                              n[1], grid->width, grid->height);
    *query = (txe_query){{n[2], n[3]}, {n[4], n[5]}, n[6]};
    return TXE_OK;
}

txe_status txe_scenario_read(txe_scenario *scenario, txe_lines *lines, const txe_grid *grid) {
    char *word, *rest;
    double version;
    *scenario = (txe_scenario){};
    txe_status status = next_first_word(&word, &rest, lines);
    if (status != TXE_OK && status != TXE_END)
        return status;
    if (status == TXE_END || strcasecmp(word, "version") != 0 || !(word = txe_next_word(&rest)) ||
        !txe_parse_number(&version, word) || version != 1)
        return txe_lines_fail(lines, "a scenario file starts with 'version 1'");
    for (txe_buffer room = {}; (status = next_first_word(&word, &rest, lines)) == TXE_OK;) {
        if (scenario->count == MOST_QUERIES)
            return txe_lines_fail(lines, "a scenario file may have %d queries", MOST_QUERIES);
        TXE_TRY(txe_buffer_reserve(&room, (scenario->count + 1) * sizeof(txe_query), lines->error));
        scenario->queries = room.data;
        TXE_TRY(read_query(&scenario->queries[scenario->count++], rest, lines, grid));
    }
    return status == TXE_END ? TXE_OK : status;
}

txe_status txe_movingai_load(txe_grid *out, txe_context *ctx, const char *path) {
    txe_lines lines;
    *out = (txe_grid){};
    txe_status status = txe_text_open(&lines, path, txe_error_of(ctx));
    if (status == TXE_OK && (status = txe_movingai_read(out, &lines)) != TXE_OK)
        txe_grid_free(out);
    txe_text_close(&lines);
    return status;
}

txe_status txe_scenario_load(txe_scenario *out, txe_context *ctx, const char *path,
                             const txe_grid *grid) {
    txe_lines lines;
    *out = (txe_scenario){};
    txe_status status = txe_text_open(&lines, path, txe_error_of(ctx));
    if (status == TXE_OK && (status = txe_scenario_read(out, &lines, grid)) != TXE_OK)
        txe_scenario_free(out);
    txe_text_close(&lines);
    return status;
}

void txe_scenario_free(txe_scenario *scenario) {
    if (scenario) {
        free(scenario->queries);
        *scenario = (txe_scenario){};
    }
}
