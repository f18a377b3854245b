#include "core/gpu.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <texeleye/interop.h>

#include "base/text.h"
#include "core/program.h"
#include "core/render.h"

enum {
    SMALLEST_TEXTURE_LIMIT = 64
}; /* What ES 2.0 promises. */

struct txe_slot {
    txe_slot *next;
    const void *key;
    void (*destroy)(void *);
    max_align_t block[];
};

txe_context_opts txe_context_defaults(void) {
    return (txe_context_opts){};
}

static txe_status start(txe_context *ctx, bool shared) {
    int limit = ctx->opts.max_texture_size;
    if (limit != 0 && limit < SMALLEST_TEXTURE_LIMIT)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "a texture limit of %d is less than the least, %d",
                        limit, SMALLEST_TEXTURE_LIMIT);
    TXE_TRY(shared ? txe_egl_share(&ctx->egl, &ctx->error)
                   : txe_egl_open(&ctx->egl, ctx->opts.device, &ctx->error));
    TXE_TRY(txe_enter(ctx));
    txe_status status = txe_render_start(ctx);
    if (status == TXE_OK)
        status = txe_probe(ctx);
    txe_leave(ctx);
    /* The thread that creates a context is often not the one that uses it. */
    txe_context_release(ctx);
    return status;
}

static txe_status create(txe_context **out, const txe_context_opts *opts, bool shared) {
    if (!out)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = *out = calloc(1, sizeof *ctx);
    if (!ctx)
        return TXE_ERR_MEMORY;
    ctx->opts = opts ? *opts : txe_context_defaults();
    ctx->broken = start(ctx, shared);
    return ctx->broken;
}

txe_status txe_context_create(txe_context **out, const txe_context_opts *opts) {
    return create(out, opts, false);
}

txe_status txe_context_wrap(txe_context **out, const txe_context_opts *opts) {
    return create(out, opts, true);
}

void txe_context_destroy(txe_context *ctx) {
    if (!ctx)
        return;
    txe_drop_held_pass(ctx);
    while (ctx->slots) {
        txe_slot *slot = ctx->slots;
        ctx->slots = slot->next;
        if (slot->destroy)
            slot->destroy(slot->block);
        free(slot);
    }
    txe_programs_forget(ctx, nullptr);
    txe_context_trim(ctx);
    txe_render_stop(ctx);
    txe_egl_close(&ctx->egl);
    txe_buffer_free(&ctx->staging);
    free(ctx);
}

void txe_context_release(txe_context *ctx) {
    if (ctx)
        txe_egl_unbind(&ctx->egl);
}

static txe_status report_loss(txe_context *ctx) {
    return ctx->broken = txe_fail(
               ctx, TXE_ERR_CONTEXT_LOST,
               "the GPU was reset and its images are gone; destroy the context and create another");
}

txe_status txe_enter(txe_context *ctx) {
    if (ctx->broken == TXE_ERR_CONTEXT_LOST)
        return report_loss(ctx);
    if (ctx->broken)
        return ctx->broken;
    if (ctx->depth == 0)
        TXE_TRY(txe_egl_enter(&ctx->egl, &ctx->error));
    ctx->depth++;
    return TXE_OK;
}

void txe_leave(txe_context *ctx) {
    if (--ctx->depth == 0)
        txe_egl_leave(&ctx->egl);
}

txe_status txe_check_gl(txe_context *ctx, const char *doing) {
    GLenum code = glGetError();
    if (code == GL_CONTEXT_LOST_KHR || (ctx->reset_status && ctx->reset_status() != GL_NO_ERROR))
        return report_loss(ctx);
    if (code == GL_NO_ERROR)
        return TXE_OK;
    if (code == GL_OUT_OF_MEMORY)
        return txe_fail(ctx, TXE_ERR_MEMORY, "the GPU has no memory left to %s", doing);
    return txe_fail(ctx, TXE_ERR_GPU, "the GPU failed to %s (GL error 0x%x)", doing, code);
}

bool txe_gl_has(const char *extension) {
    return txe_has_word((const char *)glGetString(GL_EXTENSIONS), extension);
}

static txe_status submit(txe_context *ctx, bool wait) {
    if (!ctx)
        return TXE_ERR_ARGUMENT;
    TXE_TRY(txe_enter(ctx));
    txe_status status = txe_run_held_pass(ctx);
    if (wait)
        glFinish();
    else
        glFlush();
    if (wait && status == TXE_OK)
        status = txe_check_gl(ctx, "finish its work");
    txe_leave(ctx);
    return status;
}

txe_status txe_flush(txe_context *ctx) {
    return submit(ctx, false);
}

txe_status txe_finish(txe_context *ctx) {
    return submit(ctx, true);
}

void *txe_context_slot(txe_context *ctx, const void *key, size_t size, void (*destroy)(void *)) {
    txe_slot *slot = ctx->slots;
    while (slot && slot->key != key)
        slot = slot->next;
    if (!slot) {
        slot = calloc(1, sizeof *slot + size);
        if (!slot)
            return nullptr;
        *slot = (txe_slot){.next = ctx->slots, .key = key, .destroy = destroy};
        ctx->slots = slot;
    }
    return slot->block;
}

txe_error *txe_error_of(txe_context *ctx) {
    return &ctx->error;
}

const char *txe_message(const txe_context *ctx) {
    return ctx ? ctx->error.message : "there is no context: memory ran out, or none was created";
}

static void tell(void (*listener)(void *, const char *), void *user, const char *format,
                 va_list args) {
    if (!listener)
        return;
    txe_error text;
    vsnprintf(text.message, sizeof text.message, format, args);
    listener(user, text.message);
}

void txe_warn(txe_context *ctx, const char *format, ...) {
    va_list args;
    va_start(args, format);
    tell(ctx->opts.warn, ctx->opts.user, format, args);
    va_end(args);
}

void txe_explain(txe_context *ctx, const char *format, ...) {
    va_list args;
    va_start(args, format);
    tell(ctx->tracer.choice, ctx->tracer.user, format, args);
    va_end(args);
}

void txe_context_trace(txe_context *ctx, const txe_tracer *tracer) {
    if (!ctx)
        return;
    /* A held pass belongs to the time before. If it fails, reading its image will say so. */
    (void)txe_run_held_pass(ctx);
    ctx->tracer = tracer ? *tracer : (txe_tracer){};
}

bool txe_has(const txe_context *ctx, txe_feature feature) {
    return ctx->features & feature;
}

bool txe_renders_in_tiles(const txe_context *ctx) {
    return ctx->renders_in_tiles;
}

int txe_largest_point(const txe_context *ctx) {
    return ctx->largest_point;
}

txe_gpu_info txe_context_info(const txe_context *ctx) {
    if (!ctx)
        return (txe_gpu_info){.renderer = "", .version = "", .device = ""};
    return (txe_gpu_info){
        .renderer = ctx->renderer,
        .version = ctx->version,
        .device = ctx->egl.device,
        .software_reason = ctx->egl.software ? ctx->egl.software_reason : nullptr,
        .max_texture_size = ctx->max_texture_size,
        .features = ctx->features,
    };
}

txe_counters txe_context_counters(const txe_context *ctx) {
    return ctx ? ctx->counters : (txe_counters){};
}
