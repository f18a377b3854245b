/* A context is one connection to a GPU. It needs no window.
 *
 * One thread at a time may use a context and what was made from it; separate contexts are
 * independent. Calls queue work, and only reading a result waits for it. */
#ifndef TEXELEYE_CONTEXT_H
#define TEXELEYE_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <texeleye/status.h>

TXE_BEGIN_API

typedef struct txe_context txe_context;

/* What a GPU may offer beyond the least that ES 2.0 promises. */
typedef enum {
    TXE_FEATURE_HIGHP = 1 << 0,           /* Fragments compute in 32-bit floats. */
    TXE_FEATURE_EXACT_TEXELS = 1 << 1,    /* Fetched bytes need no rounding. */
    TXE_FEATURE_EXACT_LINEAR = 1 << 2,    /* Linear filtering keeps fractions of a level. */
    TXE_FEATURE_VERTEX_TEXTURES = 1 << 3, /* Vertex shaders can fetch. */
    TXE_FEATURE_UNIFORM_LOOPS = 1 << 4,   /* A uniform may bound a loop. */
    TXE_FEATURE_DMABUF = 1 << 5,          /* Buffers can be shared with other devices. */
    TXE_FEATURE_PIXEL_BUFFERS = 1 << 6,   /* Transfers can run beside the CPU. */
    TXE_FEATURE_FUSING = 1 << 7,          /* Per-pixel operations join the pass before them. */
    TXE_FEATURE_ALL = (1 << 8) - 1,
} txe_feature;

/* A short name for one feature, such as "highp". */
const char *txe_feature_name(txe_feature feature);

typedef struct {
    /* NULL picks the first GPU that works: a DRM render node, an EGL device, then software.
     * Otherwise a node's path, "egl:N" for the Nth EGL device, or "software". */
    const char *device;
    unsigned disable;     /* txe_feature bits to do without, as a smaller GPU would. */
    int max_texture_size; /* Lowers the GPU's limit, in texels a side; 0 leaves it. */
    /* Receives warnings, such as a doubtful value in a file. May be NULL. */
    void (*warn)(void *user, const char *message);
    void *user;
} txe_context_opts;

txe_context_opts txe_context_defaults(void);

/* On failure *out still holds the message, so destroy it either way. */
txe_status txe_context_create(txe_context **out, const txe_context_opts *opts);

/* Destroy what was made from the context first. Accepts NULL, as every destroy does. */
void txe_context_destroy(txe_context *ctx);

/* A context stays with the thread that last used it. Call this there to hand it to another. */
void txe_context_release(txe_context *ctx);

/* The cause of the last failure, valid until the next call. Never NULL. */
const char *txe_message(const txe_context *ctx);

/* Waits until the GPU has done all queued work. */
txe_status txe_finish(txe_context *ctx);

/* Frees the textures that are kept for reuse. */
void txe_context_trim(txe_context *ctx);

typedef struct {
    const char *renderer; /* The strings live as long as the context. */
    const char *version;
    const char *device;          /* In the form that txe_context_opts takes. */
    const char *software_reason; /* Why the CPU renders; NULL on a real GPU. */
    int max_texture_size;        /* Texels a side. A texel holds four grey pixels. */
    unsigned features;           /* txe_feature bits. */
} txe_gpu_info;

txe_gpu_info txe_context_info(const txe_context *ctx);

/* Totals since the context was created. In a steady loop only `passes` grows. */
typedef struct {
    uint64_t passes;
    uint64_t programs_compiled;
    uint64_t textures_created;
    size_t texture_bytes;      /* Allocated now, the pool's idle textures included. */
    size_t peak_texture_bytes; /* The most that texture_bytes has been. */
} txe_counters;

txe_counters txe_context_counters(const txe_context *ctx);

typedef struct {
    const char *name;  /* The shader and any fused into it, such as "sobel+threshold". */
    int columns, rows; /* Of the target, in texels. */
    size_t bytes_read; /* The inputs' sizes, each counted once. */
    size_t bytes_written;
} txe_pass_info;

/* Watches the work of a context. Either function may be NULL. */
typedef struct {
    void (*pass)(void *user, const txe_pass_info *pass);
    void (*choice)(void *user, const char *text); /* Which method an operation picked, and why. */
    void *user;
} txe_tracer;

/* Copies the tracer; NULL stops tracing. */
void txe_context_trace(txe_context *ctx, const txe_tracer *tracer);

TXE_END_API
#endif
