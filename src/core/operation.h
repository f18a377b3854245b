/* One row of the table of operations. The build collects each `const txe_op txe_op_<name>`. */
#ifndef TXE_OPERATION_H
#define TXE_OPERATION_H

#include <texeleye/catalog.h>

#include "core/image.h"

#define TXE_TAKES_GREY TXE_FORMAT_BIT(TXE_FORMAT_GREY)
#define TXE_TAKES_COLOUR TXE_FORMAT_BIT(TXE_FORMAT_COLOUR)
#define TXE_TAKES_8_BIT (TXE_TAKES_GREY | TXE_TAKES_COLOUR)

/* An option named as the field of the options struct: kind is INT, FLOAT, CHOICE and so on. */
#define TXE_OPTION(kind, opts_type, field, ...)                                                    \
    {.name = #field, .type = TXE_OPTION_##kind, .offset = offsetof(opts_type, field), __VA_ARGS__}

#define TXE_BORDER_OPTION(opts_type, usual)                                                        \
    TXE_OPTION(CHOICE, opts_type, border, .help = "what lies beyond the edge", .initial = (usual), \
               .words = txe_border_words)

#define TXE_OPTIONS(list) .options = (list), .option_count = TXE_COUNT(list)

/* Defines txe_<name>_defaults() and txe_<name>() from the row txe_op_<name>. */
#define TXE_DEFINE_DEFAULTS(name)                                                                  \
    txe_##name##_opts txe_##name##_defaults(void) {                                                \
        txe_##name##_opts opts;                                                                    \
        txe_op_defaults(&txe_op_##name, &opts);                                                    \
        return opts;                                                                               \
    }
#define TXE_DEFINE_FILTER(name)                                                                    \
    TXE_DEFINE_DEFAULTS(name)                                                                      \
    txe_status txe_##name(txe_image *dst, const txe_image *src, const txe_##name##_opts *opts) {   \
        return txe_operate(&txe_op_##name, dst, src, opts);                                        \
    }

enum {
    TXE_MAX_OPTS_SIZE = 256
};

/* Room for any operation's options struct. */
typedef struct {
    alignas(max_align_t) unsigned char bytes[TXE_MAX_OPTS_SIZE];
} txe_any_opts;

typedef struct txe_stage txe_stage;

typedef struct {
    txe_op_info info;
    size_t opts_size;

    /* From an image to an image. It trusts its arguments, and `dst` may be `src`. */
    txe_status (*apply)(txe_image *dst, const txe_image *src, const void *opts);

    /* How many pixels away a result depends on, or -1 if that has no bound. With a reach,
     * `apply` also serves images past the texture limit, tile by tile. */
    int (*reach)(const void *opts);

    /* Refuses what the options' ranges cannot, such as two values that disagree. Optional. */
    txe_status (*check)(txe_context *ctx, const void *opts);

    /* In place of `apply`, for a stage that measures or keeps state: see stage.h. `run` gets the
     * frame, which it may replace. `start` and `stop` are optional; `stop` runs even if `start`
     * failed. */
    txe_status (*start)(txe_stage *stage);
    txe_status (*run)(txe_stage *stage, txe_image *frame);
    void (*stop)(txe_stage *stage);

    bool joins_pass;       /* With a reach of 0, `apply` is a txe_map(). */
    bool takes_any_option; /* Names that are not in the table go to the stage's `extras`. */
    bool reads_input;      /* It looks at the original frame without being told to. */
} txe_op;

TXE_BEGIN_API

extern const txe_word txe_border_words[];

/* The `reach` of operations on single pixels, and on 3x3 windows. */
int txe_reach_0(const void *opts);
int txe_reach_1(const void *opts);

void txe_op_defaults(const txe_op *op, void *opts);

/* Stores a number in an INT, FLOAT, BOOL or CHOICE option. */
void txe_option_store(const txe_option *option, void *opts, double value);
bool txe_option_allows(const txe_option *option, double value);

txe_status txe_op_check_opts(const txe_op *op, txe_context *ctx, const void *opts);

/* The boundary of a public function: checks the source and the options against the row.
 * `opts` may be null for the defaults; either way the options end up in `checked`. */
txe_status txe_op_check(const txe_op *op, txe_context *ctx, const txe_image *src, const void *opts,
                        void *checked);

/* Checks, then applies. */
txe_status txe_operate(const txe_op *op, txe_image *dst, const txe_image *src, const void *opts);

TXE_END_API
#endif
