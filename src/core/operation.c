#include "core/operation.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "core/tiles.h"

const txe_word txe_border_words[] = {
    {"reflect101", TXE_BORDER_REFLECT101},
    {"reflect", TXE_BORDER_REFLECT},
    {"replicate", TXE_BORDER_REPLICATE},
    {"constant", TXE_BORDER_CONSTANT},
    {},
};

int txe_reach_0(const void *) {
    return 0;
}

int txe_reach_1(const void *) {
    return 1;
}

void txe_option_store(const txe_option *option, void *opts, double value) {
    void *field = (char *)opts + option->offset;
    if (option->type == TXE_OPTION_FLOAT)
        *(float *)field = (float)value;
    else if (option->type == TXE_OPTION_BOOL)
        *(bool *)field = value != 0;
    else if (option->type == TXE_OPTION_INT || option->type == TXE_OPTION_CHOICE)
        *(int *)field = (int)value;
}

void txe_op_defaults(const txe_op *op, void *opts) {
    memset(opts, 0, op->opts_size);
    for (int i = 0; i < op->info.option_count; i++)
        txe_option_store(&op->info.options[i], opts, op->info.options[i].initial);
}

bool txe_option_allows(const txe_option *option, double value) {
    for (const txe_word *word = option->words; word && word->name; word++)
        if (value == word->value)
            return true;
    if (option->type == TXE_OPTION_CHOICE)
        return false;
    if (option->type == TXE_OPTION_INT && value != floor(value))
        return false;
    /* Compared as floats, since that is how the options structs hold them. */
    if (!option->required && option->type != TXE_OPTION_LIST &&
        (float)value == (float)option->initial)
        return true;
    return (float)value >= (float)option->min && (float)value <= (float)option->max &&
           (!option->odd || fabs(fmod(value, 2)) == 1);
}

const char *txe_option_describe(char *text, size_t size, const txe_option *option) {
    static const char *const kinds[] = {
        [TXE_OPTION_INT] = "a whole number",
        [TXE_OPTION_FLOAT] = "a number",
        [TXE_OPTION_BOOL] = "true or false",
        [TXE_OPTION_CHOICE] = "",
        [TXE_OPTION_TEXT] = "text",
        [TXE_OPTION_LIST] = "a list of numbers",
        [TXE_OPTION_IMAGE] = "the name of a saved image, or input",
    };
    text[0] = '\0';
    txe_append(text, size, "%s", option->odd ? "an odd number" : kinds[option->type]);
    if (option->min < option->max)
        txe_append(text, size, " from %.10g to %.10g", option->min, option->max);
    for (const txe_word *word = option->words; word && word->name; word++)
        txe_append(text, size, "%s%s", !text[0] ? "" : word[1].name ? ", " : " or ", word->name);
    return text;
}

static txe_status check_number(txe_context *ctx, const char *who, const txe_option *option,
                               double value) {
    if (txe_option_allows(option, value))
        return TXE_OK;
    char allowed[256];
    return txe_fail(ctx, TXE_ERR_ARGUMENT, "%s: %s is %g, and must be %s", who, option->name, value,
                    txe_option_describe(allowed, sizeof allowed, option));
}

static txe_status check_option(txe_context *ctx, const char *who, const txe_option *option,
                               const void *field) {
    bool given = true;
    switch (option->type) {
    case TXE_OPTION_INT:
    case TXE_OPTION_CHOICE:
        return check_number(ctx, who, option, *(const int *)field);
    case TXE_OPTION_FLOAT:
        return check_number(ctx, who, option, *(const float *)field);
    case TXE_OPTION_BOOL:
        break;
    case TXE_OPTION_TEXT:
        given = *(const char *const *)field;
        break;
    case TXE_OPTION_IMAGE:
        given = *(const txe_image *const *)field;
        break;
    case TXE_OPTION_LIST: {
        const txe_list *list = field;
        given = list->count > 0;
        if (list->count < 0 || (given && !list->values))
            return txe_fail(ctx, TXE_ERR_ARGUMENT, "%s: %s has no values", who, option->name);
        for (int i = 0; i < list->count; i++)
            TXE_TRY(check_number(ctx, who, option, list->values[i]));
    }
    }
    if (option->required && !given)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "%s: %s is required", who, option->name);
    return TXE_OK;
}

txe_status txe_op_check_opts(const txe_op *op, txe_context *ctx, const void *opts) {
    for (int i = 0; i < op->info.option_count; i++) {
        const txe_option *option = &op->info.options[i];
        TXE_TRY(check_option(ctx, op->info.name, option, (const char *)opts + option->offset));
    }
    return op->check ? op->check(ctx, opts) : TXE_OK;
}

/* Where the options hold an option's image; null if it is no image, or was not given. */
static const txe_image **image_in(void *opts, const txe_option *option) {
    const txe_image **image = (void *)((char *)opts + option->offset);
    return option->type == TXE_OPTION_IMAGE && *image ? image : nullptr;
}

txe_status txe_op_check(const txe_op *op, txe_context *ctx, const txe_image *src, const void *opts,
                        void *checked) {
    if (!ctx)
        return TXE_ERR_ARGUMENT;
    if (opts)
        memcpy(checked, opts, op->opts_size);
    else
        txe_op_defaults(op, checked);
    TXE_TRY(txe_check_source(ctx, op->info.name, src, op->info.formats));
    for (int i = 0; i < op->info.option_count; i++) {
        const txe_image **image = image_in(checked, &op->info.options[i]);
        if (image)
            TXE_TRY(txe_check_source(ctx, op->info.name, *image, op->info.formats));
    }
    return txe_op_check_opts(op, ctx, checked);
}

enum {
    MAX_IMAGE_OPTIONS = 4
};

typedef struct {
    const txe_op *op;
    const txe_image *src;
    const txe_any_opts *opts;
} tiled_call;

static txe_status gather_option(txe_image *part, const txe_image **option, const tiled_call *call,
                                txe_rect window) {
    txe_shape first = call->src->shape, second = (*option)->shape;
    if (first.width != second.width || first.height != second.height)
        return txe_fail(part->ctx, TXE_ERR_ARGUMENT, "%s: the images are %dx%d and %dx%d",
                        call->op->info.name, first.width, first.height, second.width,
                        second.height);
    TXE_TRY(txe_gather(part, *option, window));
    *option = part;
    return TXE_OK;
}

static txe_status apply_to_block(txe_image *result, txe_rect window, const void *user) {
    const tiled_call *call = user;
    txe_any_opts opts = *call->opts;
    txe_image parts[MAX_IMAGE_OPTIONS];
    int used = 0;
    txe_status status = txe_gather(result, call->src, window);
    for (int i = 0; i < call->op->info.option_count && status == TXE_OK; i++) {
        const txe_image **image = image_in(&opts, &call->op->info.options[i]);
        if (image && used < MAX_IMAGE_OPTIONS) {
            parts[used] = txe_image_empty(result->ctx);
            status = gather_option(&parts[used++], image, call, window);
        }
    }
    if (status == TXE_OK)
        status = call->op->apply(result, result, &opts);
    while (used > 0)
        txe_image_reset(&parts[--used]);
    return status;
}

static txe_status apply(const txe_op *op, txe_image *dst, const txe_image *src,
                        const txe_any_opts *opts) {
    /* A wide grey image fits a texture only while it is packed, which temporaries may not be. */
    txe_shape unpacked = {TXE_FORMAT_COLOUR, src->shape.width, src->shape.height};
    if (txe_fits_texture(src->ctx, unpacked) || !op->reach || op->reach(opts) < 0)
        return op->apply(dst, src, opts);
    txe_image result = txe_image_empty(src->ctx);
    txe_status status = src->tiles ? TXE_ERR_LIMIT : op->apply(&result, src, opts);
    if (status == TXE_ERR_LIMIT)
        status = txe_work_in_blocks(&result, src->shape, op->reach(opts), apply_to_block,
                                    &(tiled_call){op, src, opts});
    if (status == TXE_OK)
        txe_image_move(dst, &result);
    txe_image_reset(&result);
    return status;
}

txe_status txe_operate(const txe_op *op, txe_image *dst, const txe_image *src, const void *opts) {
    if (!dst)
        return src ? txe_fail(src->ctx, TXE_ERR_ARGUMENT, "%s: the destination is NULL",
                              op->info.name)
                   : TXE_ERR_ARGUMENT;
    txe_any_opts checked;
    TXE_TRY(txe_op_check(op, dst->ctx, src, opts, &checked));
    return apply(op, dst, src, &checked);
}
