/* What the detectors share: their lists, their working memory, and their two faces, which are a
 * public function and a pipeline stage. */
#ifndef TXE_DETECTOR_H
#define TXE_DETECTOR_H

#include <texeleye/detect.h>

#include "core/stage.h"

/* Any of the public lists, without its type. */
typedef struct {
    txe_buffer items;
    int count;
    bool truncated;
} txe_found;

/* Makes room for `count` items, or for `max` and marks the list as cut. */
txe_status txe_found_resize(txe_found *found, txe_context *ctx, int count, int max,
                            size_t item_size);

/* Sorts `items`, and makes the list of the first `max`. */
txe_status txe_found_best(txe_found *found, txe_context *ctx, void *items, int count, int max,
                          size_t item_size, int (*compare)(const void *, const void *));

typedef struct {
    const txe_op *op;
    const txe_field *fields;
    int field_count;
    /* Fills an empty list. It trusts its arguments. */
    txe_status (*find)(txe_found *found, const txe_image *src, const void *opts);
    /* Writes the fields of one item, and returns their end. */
    double *(*describe)(double *values, const void *items, int index);
} txe_detector;

/* The `state` of a detector's stage. */
typedef struct {
    txe_found found;
    txe_shape shape; /* Of the image that was searched. */
} txe_detection;

txe_status txe_detect(const txe_detector *detector, txe_found *found, const txe_image *src,
                      const void *opts);
txe_status txe_detector_start(txe_stage *stage);
txe_status txe_detector_run(const txe_detector *detector, txe_stage *stage, const txe_image *frame);
void txe_detector_stop(txe_stage *stage);

#define TXE_MAX_OPTION(opts_type, usual)                                                           \
    TXE_OPTION(INT, opts_type, max, .help = "the most to list; the strongest are kept",            \
               .initial = (usual), .min = 1, .max = TXE_MAX_PIXELS)

/* The rest of a detector's row in the table of operations. */
#define TXE_DETECTOR_STAGE .start = txe_detector_start, .run = run, .stop = txe_detector_stop

/* From the file's `fields`, `find` and `describe`, defines the stage's `run`, and the public
 * txe_<function>(), txe_<function>_defaults() and txe_<item>_list_free(). */
#define TXE_DEFINE_DETECTOR(item, function)                                                        \
    extern const txe_op txe_op_##item##s;                                                          \
    static const txe_detector detector = {&txe_op_##item##s, fields, TXE_COUNT(fields), find,      \
                                          describe};                                               \
    static txe_status run(txe_stage *stage, txe_image *frame) {                                    \
        return txe_detector_run(&detector, stage, frame);                                          \
    }                                                                                              \
    txe_##function##_opts txe_##function##_defaults(void) {                                        \
        txe_##function##_opts opts;                                                                \
        txe_op_defaults(detector.op, &opts);                                                       \
        return opts;                                                                               \
    }                                                                                              \
    txe_status txe_##function(txe_##item##_list *out, const txe_image *src,                        \
                              const txe_##function##_opts *opts) {                                 \
        if (!out)                                                                                  \
            return txe_detect(&detector, nullptr, src, opts);                                      \
        txe_found found = {.items = {out->items, out->capacity}};                                  \
        txe_status status = txe_detect(&detector, &found, src, opts);                              \
        *out = (txe_##item##_list){found.items.data, found.count, found.truncated,                 \
                                   found.items.capacity};                                          \
        return status;                                                                             \
    }                                                                                              \
    void txe_##item##_list_free(txe_##item##_list *out) {                                          \
        if (!out)                                                                                  \
            return;                                                                                \
        txe_buffer_free(&(txe_buffer){out->items, out->capacity});                                 \
        *out = (txe_##item##_list){};                                                              \
    }

typedef enum {
    TXE_SCRATCH_BITS,
    TXE_SCRATCH_SPOTS,
    TXE_SCRATCH_SORTED,
    TXE_SCRATCH_TEXELS, /* On their way to or from the GPU. */
    TXE_SCRATCH_WORK,   /* This and the next are the running detector's own. */
    TXE_SCRATCH_MORE,
    TXE_SCRATCH_COUNT,
} txe_scratch_use;

/* Memory that the context keeps, so that a steady loop allocates nothing. Growing it keeps its
 * contents. Null, with the message set, if memory ran out. */
void *txe_scratch(txe_context *ctx, txe_scratch_use use, size_t size);

/* Refuses a search whose working image would be past the texture limit. */
txe_status txe_check_working_size(const txe_image *src, const char *who, int columns, int rows,
                                  const char *cure);

#endif
