/* Matches a stage as it was written against its row in the table of operations. */
#ifndef TXE_BIND_H
#define TXE_BIND_H

#include "pipeline/parse.h"

typedef struct {
    txe_stage stage; /* `ctx`, `previous` and `input` are set before binding. */
    txe_any_opts opts;
    bool names_input; /* One of its values is the word "input". */
} txe_bound_stage;

/* Reorders the written settings, so that the stage's extras lie together. */
txe_status txe_bind_stage(txe_bound_stage *bound, const txe_written_stage *written,
                          const txe_parsed *parsed);

#endif
