/* The table of operations: the built-in ones, then those that other libraries register. */
#include <strings.h>

#include "base/text.h"
#include "core/stage.h"

#define X(name) extern const txe_op name;
#include "core_ops.inc"
#undef X

#define X(name) &(name),
static const txe_op *const built_in[] = {
#include "core_ops.inc"
};
#undef X

enum {
    MAX_LISTS = 4
};

typedef struct {
    const txe_op *const *lists[MAX_LISTS];
} registry;

static registry *registry_of(const txe_context *ctx) {
    return ctx ? txe_context_slot((txe_context *)ctx, built_in, sizeof(registry), nullptr)
               : nullptr;
}

txe_status txe_register_ops(txe_context *ctx, const txe_op *const *ops) {
    registry *registered = registry_of(ctx);
    if (!registered)
        return ctx ? txe_fail_memory(ctx) : TXE_ERR_ARGUMENT;
    for (int i = 0; i < MAX_LISTS; i++) {
        if (!registered->lists[i] || registered->lists[i] == ops) {
            registered->lists[i] = ops;
            return TXE_OK;
        }
    }
    return txe_fail(ctx, TXE_ERR_LIMIT, "a context takes at most %d lists of operations",
                    MAX_LISTS);
}

const txe_op_info *txe_op_at(const txe_context *ctx, int index) {
    if (index < TXE_COUNT(built_in))
        return index < 0 ? nullptr : &built_in[index]->info;
    int position = TXE_COUNT(built_in);
    const registry *registered = registry_of(ctx);
    for (int i = 0; registered && i < MAX_LISTS && registered->lists[i]; i++)
        for (const txe_op *const *op = registered->lists[i]; *op; op++)
            if (position++ == index)
                return &(*op)->info;
    return nullptr;
}

txe_status txe_op_find(const txe_op_info **out, txe_context *ctx, const char *name) {
    if (!out || !ctx || !name)
        return TXE_ERR_ARGUMENT;
    txe_suggestion suggestion = {.wrong = name};
    for (int i = 0; (*out = txe_op_at(ctx, i)); i++) {
        if (strcasecmp((*out)->name, name) == 0)
            return TXE_OK;
        txe_suggest(&suggestion, (*out)->name);
    }
    if (suggestion.best)
        return txe_fail(ctx, TXE_ERR_SYNTAX, "there is no stage '%.80s'; did you mean '%s'?", name,
                        suggestion.best);
    return txe_fail(ctx, TXE_ERR_SYNTAX, "there is no stage '%.80s'; 'texeleye ops' lists them",
                    name);
}
