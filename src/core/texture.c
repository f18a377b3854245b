#include "core/gpu.h"

#include <stdlib.h>

/* Idle textures are kept up to a multiple of the most that was ever in use at once. A steady
 * loop then never allocates, and changing sizes do not pile up. */
enum {
    IDLE_FACTOR = 4,
    IDLE_BYTES_ALWAYS_KEPT = 8 << 20,
    MAX_IDLE_COUNT = 256
};

static void destroy(txe_texture *texture) {
    txe_context *ctx = texture->ctx;
    if (txe_enter(ctx) == TXE_OK) {
        glDeleteFramebuffers(1, &texture->framebuffer);
        if (!texture->foreign)
            glDeleteTextures(1, &texture->name);
        txe_leave(ctx);
    }
    if (!texture->foreign)
        ctx->counters.texture_bytes -= txe_texture_bytes(texture);
    free(texture);
}

static txe_texture *take_idle(txe_pool *pool, txe_texture **link) {
    txe_texture *texture = *link;
    *link = texture->next_idle;
    texture->next_idle = nullptr;
    pool->idle_bytes -= txe_texture_bytes(texture);
    pool->idle_count--;
    return texture;
}

void txe_context_trim(txe_context *ctx) {
    while (ctx && ctx->pool.idle)
        destroy(take_idle(&ctx->pool, &ctx->pool.idle));
}

static void evict_surplus(txe_pool *pool) {
    size_t allowed = IDLE_FACTOR * pool->peak_busy_bytes + IDLE_BYTES_ALWAYS_KEPT;
    while (pool->idle && (pool->idle_bytes > allowed || pool->idle_count > MAX_IDLE_COUNT))
        destroy(take_idle(pool, &pool->idle));
}

static void set_filter(GLint filter) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
}

/* With any other modes ES 2.0 reads black from sizes that are no power of two. */
static void bind_with_plain_modes(GLuint name) {
    glBindTexture(GL_TEXTURE_2D, name);
    set_filter(GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static txe_status create(txe_texture **out, txe_texture model) {
    txe_context *ctx = model.ctx;
    txe_texture *texture = malloc(sizeof *texture);
    if (!texture)
        return txe_fail_memory(ctx);
    *texture = model;
    if (!model.foreign)
        ctx->counters.texture_bytes += txe_texture_bytes(texture);

    txe_status status = txe_enter(ctx);
    if (status == TXE_OK) {
        if (!model.foreign)
            glGenTextures(1, &texture->name);
        bind_with_plain_modes(texture->name);
        if (!model.foreign)
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, model.columns, model.rows, 0, GL_RGBA,
                         GL_UNSIGNED_BYTE, nullptr);
        status = txe_check_gl(ctx, "make a texture");
        txe_leave(ctx);
    }
    if (status == TXE_OK)
        *out = texture;
    else
        destroy(texture);
    return status;
}

static txe_status grow_pool(txe_texture **out, txe_context *ctx, int columns, int rows) {
    txe_texture model = {.ctx = ctx, .columns = columns, .rows = rows};
    evict_surplus(&ctx->pool);
    txe_status status = create(out, model);
    if (status == TXE_ERR_MEMORY && ctx->pool.idle) {
        txe_context_trim(ctx);
        status = create(out, model);
    }
    TXE_TRY(status);
    txe_counters *counters = &ctx->counters;
    counters->textures_created++;
    if (counters->texture_bytes > counters->peak_texture_bytes)
        counters->peak_texture_bytes = counters->texture_bytes;
    return TXE_OK;
}

txe_status txe_texture_acquire(txe_texture **out, txe_context *ctx, int columns, int rows) {
    txe_pool *pool = &ctx->pool;
    /* The longest unused is the least likely to be waited for. */
    txe_texture **link = &pool->idle;
    while (*link && ((*link)->columns != columns || (*link)->rows != rows))
        link = &(*link)->next_idle;
    if (*link)
        *out = take_idle(pool, link);
    else
        TXE_TRY(grow_pool(out, ctx, columns, rows));
    (*out)->references = 1;
    (*out)->spoiled = false;
    size_t busy_bytes = ctx->counters.texture_bytes - pool->idle_bytes;
    if (busy_bytes > pool->peak_busy_bytes)
        pool->peak_busy_bytes = busy_bytes;
    return TXE_OK;
}

txe_status txe_texture_adopt(txe_texture **out, txe_context *ctx, unsigned name, int columns,
                             int rows) {
    return create(out, (txe_texture){.ctx = ctx,
                                     .name = name,
                                     .columns = columns,
                                     .rows = rows,
                                     .references = 1,
                                     .foreign = true});
}

txe_texture *txe_texture_retain(txe_texture *texture) {
    if (texture)
        texture->references++;
    return texture;
}

void txe_texture_release(txe_texture *texture) {
    if (!texture || --texture->references > 0)
        return;
    if (texture->foreign) {
        destroy(texture);
        return;
    }
    txe_pool *pool = &texture->ctx->pool;
    txe_texture **end = &pool->idle;
    while (*end)
        end = &(*end)->next_idle;
    *end = texture;
    pool->idle_bytes += txe_texture_bytes(texture);
    pool->idle_count++;
}

void txe_texture_bind(txe_texture *texture, int unit, bool linear) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture->name);
    if (texture->linear != linear)
        set_filter(linear ? GL_LINEAR : GL_NEAREST);
    texture->linear = linear;
}

txe_status txe_texture_bind_as_target(txe_texture *texture) {
    if (texture->framebuffer) {
        glBindFramebuffer(GL_FRAMEBUFFER, texture->framebuffer);
        return TXE_OK;
    }
    glGenFramebuffers(1, &texture->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, texture->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture->name, 0);
    bool complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    txe_status status = txe_check_gl(texture->ctx, "make a framebuffer");
    if (status == TXE_OK && !complete)
        status = txe_fail(texture->ctx, TXE_ERR_GPU, "the GPU cannot draw to a %dx%d RGBA texture",
                          texture->columns, texture->rows);
    if (status != TXE_OK) {
        glDeleteFramebuffers(1, &texture->framebuffer);
        texture->framebuffer = 0;
    }
    return status;
}
