/* RGBA8 textures, counted by reference and pooled by size. */
#ifndef TXE_TEXTURE_H
#define TXE_TEXTURE_H

#include <texeleye/context.h>

typedef struct txe_texture {
    txe_context *ctx;
    unsigned name, framebuffer; /* GL's. */
    int columns, rows;
    int references;
    bool linear;  /* Its filter is GL_LINEAR at present. */
    bool foreign; /* Someone else owns the name: it is never pooled, deleted or drawn to. */
    bool spoiled; /* The pass that should have filled it failed. */
    struct txe_texture *next_idle;
} txe_texture;

typedef struct {
    txe_texture *idle; /* The longest unused first. */
    size_t idle_bytes, peak_busy_bytes;
    int idle_count;
} txe_pool;

/* One reference to a texture whose contents are undefined. */
txe_status txe_texture_acquire(txe_texture **out, txe_context *ctx, int columns, int rows);

/* One reference to a GL_TEXTURE_2D that is not ours. Sets its filter and wrap modes. */
txe_status txe_texture_adopt(txe_texture **out, txe_context *ctx, unsigned name, int columns,
                             int rows);

txe_texture *txe_texture_retain(txe_texture *texture);
void txe_texture_release(txe_texture *texture);

/* These two need txe_enter(). */
void txe_texture_bind(txe_texture *texture, int unit, bool linear);
txe_status txe_texture_bind_as_target(txe_texture *texture);

static inline size_t txe_texture_bytes(const txe_texture *texture) {
    return (size_t)texture->columns * texture->rows * 4;
}

#endif
