/* Chains of operations written as text, such as "gray,gaussian:size=5,sobel,threshold".
 * docs/pipelines.md has the grammar. */
#ifndef TEXELEYE_PIPELINE_H
#define TEXELEYE_PIPELINE_H

#include <texeleye/image.h>

TXE_BEGIN_API

#define TXE_MAX_STAGES 256
#define TXE_MAX_PIPELINE_TEXT 65536

typedef struct txe_pipeline txe_pipeline;

/* TXE_ERR_SYNTAX comes with a message that points at the wrong word. */
txe_status txe_pipeline_create(txe_pipeline **out, txe_context *ctx, const char *text);
void txe_pipeline_destroy(txe_pipeline *pipeline);

/* `dst` may be `src`. After a failure `src` is as it was, and any other `dst` is empty. */
txe_status txe_pipeline_run(txe_image *dst, const txe_image *src, txe_pipeline *pipeline);

/* Whether the pipeline never looks at colour, so that txe_upload_grey() will do for it. */
bool txe_pipeline_wants_grey(const txe_pipeline *pipeline);

typedef struct {
    const char *name; /* NULL when the record is this one value, with no name. */
    int length;       /* 1 for a number, more for a list of numbers. */
} txe_field;

/* What a measuring stage found: records of numbers that describe themselves. */
typedef struct {
    const char *key; /* Such as "lines", and "lines_2" for a second stage of that kind. */
    const txe_field *fields;
    int field_count;
    bool is_list;         /* Otherwise there is exactly one record. */
    bool truncated;       /* More were found, and these are the strongest. */
    int count;            /* Of records. */
    const double *values; /* Record after record, field after field. */
} txe_result;

/* The last run's results in stage order, valid until the next run. NULL past the end. */
const txe_result *txe_pipeline_result(const txe_pipeline *pipeline, int index);

typedef struct {
    const char *name;
    bool fused;     /* It shares the pass of the stage before it, which has the time of both. */
    double seconds; /* The mean over the timed runs. */
} txe_stage_time;

/* While on, a run waits for the GPU after each stage, which slows it. */
void txe_pipeline_set_timing(txe_pipeline *pipeline, bool on);

/* False past the last stage. */
bool txe_pipeline_stage_time(txe_stage_time *out, const txe_pipeline *pipeline, int index);

TXE_END_API
#endif
