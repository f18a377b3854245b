/* A column of three cells is looked up at
 *
 *     x = its rows' sums across, as three base-4 digits, + 64 * the sum of the row above
 *     y = 4 * the column's own byte + the sum of the row below
 *
 * where a row's sum counts the column's cell and the two beside it. The texel holds the next
 * column cut to one, two and all three rows, since a board may end within a column. */
#include "life/life.h"

#include <stdlib.h>

#include "core/transfer.h"

enum {
    WIDTH = 256,
    HEIGHT = 128, /* 88 are used, but a 16-bit float divides exactly by this. */
    SECOND_BITS = 0x2a
};

static int digit(int number, int place) {
    return number >> 2 * place & 3;
}

static void fill(uint8_t texel[4], txe_life_rule rule, int x, int y) {
    int column = y / 4, sums = x / 64 + 4 * (x % 64) + 256 * (y % 4), next = 0;
    for (int row = 0; row < TXE_LIFE_ROWS; row++) {
        int self = digit(column, row);
        int neighbours = digit(sums, row) + digit(sums, row + 1) + digit(sums, row + 2) - self;
        if (neighbours >= 0 && (self ? rule.survives : rule.born) >> neighbours & 1)
            next += 1 << 2 * row;
        texel[row] = (uint8_t)next;
    }
}

txe_status txe_life_make_table(txe_image *table, txe_life_rule rule) {
    uint8_t (*texels)[WIDTH][4] = calloc(HEIGHT, sizeof *texels);
    if (!texels)
        return txe_fail_memory(table->ctx);
    for (int y = 0; y < HEIGHT; y++) {
        bool occurs = !(y / 4 & SECOND_BITS); /* A column's digits are 0 or 1. */
        for (int x = 0; occurs && x < WIDTH; x++)
            fill(texels[y][x], rule, x, y);
    }
    txe_status status =
        txe_write_texels(table, (txe_shape){TXE_FORMAT_TEXELS, WIDTH, HEIGHT}, texels, 0);
    free(texels);
    return status;
}
