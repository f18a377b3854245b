/* What operations need from a context. Its fields are for the core alone: see gpu.h. */
#ifndef TXE_CORE_CONTEXT_H
#define TXE_CORE_CONTEXT_H

#include <texeleye/context.h>

#include "base/error.h"

TXE_BEGIN_API

txe_error *txe_error_of(txe_context *ctx);

/* Sets the context's message and yields the status. */
#define txe_fail(ctx, status, ...) txe_error_set(txe_error_of(ctx), status, __VA_ARGS__)
#define txe_fail_memory(ctx) txe_error_memory(txe_error_of(ctx))

[[gnu::format(printf, 2, 3)]]
void txe_warn(txe_context *ctx, const char *format, ...);

/* Tells a tracer, and so --explain, which method was picked and why. */
[[gnu::format(printf, 2, 3)]]
void txe_explain(txe_context *ctx, const char *format, ...);

bool txe_has(const txe_context *ctx, txe_feature feature);
bool txe_renders_in_tiles(const txe_context *ctx);
int txe_largest_point(const txe_context *ctx); /* ES 2.0 promises only 1. */

/* The texture limit tells the GPUs of Pis and Mali-400 boards from those with power to spare. */
static inline bool txe_is_small_gpu(const txe_context *ctx) {
    return txe_context_info(ctx).max_texture_size <= 4096;
}

/* A zeroed block that lives as long as the context, one for each key (any static address): the
 * place for what an operation measures once or reuses. `destroy`, if given, releases what the
 * block points to. Null if memory ran out. */
void *txe_context_slot(txe_context *ctx, const void *key, size_t size, void (*destroy)(void *));

/* Hands all queued work to the GPU and does not wait. */
txe_status txe_flush(txe_context *ctx);

TXE_END_API
#endif
