/* The stages that keep an image under a name, and go back to it. */
#include <string.h>

#include "core/stage.h"

typedef struct {
    const char *as;
} save_opts;

static txe_status check_name(txe_context *ctx, const void *opts) {
    if (strcmp(((const save_opts *)opts)->as, "input") != 0)
        return TXE_OK;
    return txe_fail(ctx, TXE_ERR_ARGUMENT,
                    "save: 'input' is the original frame; pick another name");
}

static txe_status claim_name(txe_stage *stage) {
    stage->kept_name = ((const save_opts *)stage->opts)->as;
    return TXE_OK;
}

static txe_status save(txe_stage *stage, txe_image *frame) {
    txe_image_share(&stage->kept, frame);
    return TXE_OK;
}

static const txe_option save_options[] = {
    TXE_OPTION(TEXT, save_opts, as, .help = "the name for later stages to use", .required = true),
};

const txe_op txe_op_save = {
    .info = {"save", "Keep the image under a name", TXE_OPTIONS(save_options), .formats = ~0U,
             .examples = {"save:as=sharp,gaussian"}},
    .opts_size = sizeof(save_opts),
    .check = check_name,
    .start = claim_name,
    .run = save,
};

typedef struct {
    const txe_image *with;
} recall_opts;

static txe_status recall(txe_stage *stage, txe_image *frame) {
    txe_image_share(frame, ((const recall_opts *)stage->opts)->with);
    return TXE_OK;
}

static const txe_option recall_options[] = {
    TXE_OPTION(IMAGE, recall_opts, with, .help = "the image to go on with", .required = true),
};

const txe_op txe_op_recall = {
    .info = {"recall", "Go on with a saved image", TXE_OPTIONS(recall_options), .formats = ~0U,
             .examples = {"sobel,recall:with=input"}},
    .opts_size = sizeof(recall_opts),
    .run = recall,
};
