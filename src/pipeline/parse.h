/* The grammar of pipeline text. It knows nothing of which operations there are. */
#ifndef TXE_PARSE_H
#define TXE_PARSE_H

#include "core/stage.h"

typedef struct {
    const char *name;
    txe_setting *settings;
    int setting_count;
} txe_written_stage;

/* Each word is kept at the offset that it has in the text, so a word can be pointed at. */
typedef struct {
    char *text, *words;
    float *numbers;
    txe_setting *settings;
    txe_written_stage stages[TXE_MAX_STAGES];
    int stage_count;
} txe_parsed;

/* Free `parsed` even after a failure. */
txe_status txe_parse_pipeline(txe_parsed *parsed, const char *text, txe_error *error);
void txe_parsed_free(txe_parsed *parsed);

/* Adds the text to the message, with a mark under one of its words. Yields TXE_ERR_SYNTAX. */
txe_status txe_point_at(const txe_parsed *parsed, const char *word, txe_error *error);

#endif
