/* What an operation's `start`, `run` and `stop` see of the pipeline around them. */
#ifndef TXE_STAGE_H
#define TXE_STAGE_H

#include <texeleye/pipeline.h>

#include "base/buffer.h"
#include "core/operation.h"

/* `name=value` as the pipeline text has it. */
typedef struct {
    const char *name;
    const char *text; /* Without its quotes. */
    txe_list numbers; /* Empty unless the text is a number or a list of them. */
} txe_setting;

struct txe_stage {
    txe_context *ctx;
    const txe_op *op;
    const void *opts; /* Checked against the row, with images filled in. */
    void *state;      /* The operation's own. */
    const txe_setting *extras;
    int extra_count;

    const txe_stage *previous; /* Null for the first. */
    const txe_image *input;    /* The frame that the run began with. */
    const char *kept_name;     /* Later stages find `kept` under this name. */
    txe_image kept;

    txe_result result; /* Has a key once the stage has measured this frame. */
    txe_buffer result_values;
};

TXE_BEGIN_API

/* The image that an earlier stage saved under the name, or "input". Null if there is none. */
const txe_image *txe_stage_image(const txe_stage *stage, const char *name);

/* Makes `result` the stage's result, and gives the room for its values to be written to. */
txe_status txe_stage_report(double **values, txe_stage *stage, txe_result result);

/* Lets the context's pipelines use more operations. The list ends with null, and is borrowed. */
txe_status txe_register_ops(txe_context *ctx, const txe_op *const *ops);

TXE_END_API
#endif
