/* Life patterns as RLE and plaintext. Nothing here needs a GPU. */
#ifndef TXE_LIFE_TEXT_H
#define TXE_LIFE_TEXT_H

#include <stdio.h>

#include <texeleye/life.h>

#include "base/error.h"

/* The content tells which of the two it is. Free the pattern even on failure. */
txe_status txe_life_read_text(txe_life_pattern *out, FILE *file, const char *name,
                              txe_error *error);

/* The caller checks the file for failed writes. */
void txe_life_write_rle(FILE *file, const txe_life_pattern *pattern);
void txe_life_write_plaintext(FILE *file, const txe_life_pattern *pattern);

#endif
