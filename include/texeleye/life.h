/* The Game of Life and its relatives, on a board that stays on the GPU. */
#ifndef TEXELEYE_LIFE_H
#define TEXELEYE_LIFE_H

#include <texeleye/image.h>

TXE_BEGIN_API

/* Bit n is set if a cell with n live neighbours is born, or survives. */
typedef struct {
    unsigned born, survives;
} txe_life_rule;

#define TXE_LIFE_RULE_TEXT 24

/* Reads "B3/S23" in any case, the older "23/3", or "Life". */
bool txe_life_rule_parse(txe_life_rule *out, const char *text);
const char *txe_life_rule_format(char text[TXE_LIFE_RULE_TEXT], txe_life_rule rule);

typedef struct {
    int width, height; /* Cells. */
    txe_life_rule rule;
    bool wrap; /* Opposite edges touch. Otherwise the cells outside are dead. */
} txe_life_opts;

typedef struct txe_life txe_life;

/* Conway's rule with dead edges, and no size. */
txe_life_opts txe_life_defaults(void);

/* An empty board. It may be nearly four times as wide as the GPU's texture limit, and three times
 * as tall. */
txe_status txe_life_create(txe_life **out, txe_context *ctx, const txe_life_opts *opts);
void txe_life_destroy(txe_life *life);

txe_status txe_life_clear(txe_life *life);

/* Brings a cell to life for each pixel above 127 in a grey or colour image of the board's size. */
txe_status txe_life_add_image(txe_life *life, const txe_image *image);

/* The same from a grey view of any size, which is centred. Every live cell must fit. */
txe_status txe_life_add_cells(txe_life *life, const txe_view *cells);

txe_status txe_life_step(txe_life *life, int generations);

/* A grey image with 255 for each live cell. */
txe_status txe_life_image(txe_image *dst, const txe_life *life);

/* Counts on the GPU, and waits. */
txe_status txe_life_population(uint64_t *out, const txe_life *life);

txe_life_opts txe_life_query(const txe_life *life);

/* What follows belongs to the second library, texeleye-io. */

typedef struct {
    txe_view cells; /* Grey, with 255 for each live cell. */
    /* The defaults, and whatever the file says of the rule and of the board's size and edges. An
     * image gives its own size. */
    txe_life_opts board;
} txe_life_pattern;

/* Reads RLE, plaintext, or an image file whose bright pixels are alive. */
txe_status txe_life_pattern_load(txe_life_pattern *out, txe_context *ctx, const char *path);
void txe_life_pattern_free(txe_life_pattern *pattern);

/* Writes the whole board, so that it loads in the same place: as plaintext if the name ends with
 * .cells, and otherwise as RLE. On failure no file is left, and one that was there is unharmed. */
txe_status txe_life_save(const char *path, const txe_life *life);

TXE_END_API
#endif
