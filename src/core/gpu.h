/* The inside of a context, for the code that calls GL. */
#ifndef TXE_GPU_H
#define TXE_GPU_H

#include <GLES2/gl2.h>
#include <GLES2/gl2ext.h>

#include "base/buffer.h"
#include "core/context.h"
#include "core/fusion.h"
#include "core/texture.h"
#include "platform/egl.h"

typedef struct txe_slot txe_slot;

struct txe_context {
    txe_error error;
    txe_status broken; /* Not TXE_OK once the context is of no more use. */
    txe_context_opts opts;
    txe_egl egl;
    int depth; /* Of nested txe_enter() calls. */

    char renderer[128], version[128];
    unsigned features;
    int max_texture_size, largest_point;
    bool renders_in_tiles;
    PFNGLGETGRAPHICSRESETSTATUSEXTPROC reset_status; /* Null if the driver cannot tell. */

    txe_pool pool;
    struct txe_program *programs; /* The most recently used first. */
    GLuint covering_triangle;
    txe_texture *trial_target;
    txe_held_pass held;
    txe_buffer staging; /* For rows that GL cannot take or give as they lie. */
    txe_slot *slots;

    txe_counters counters;
    txe_tracer tracer;
};

/* GL calls go between these two. They nest. */
txe_status txe_enter(txe_context *ctx);
void txe_leave(txe_context *ctx);

/* Turns GL's error flag into a status. `doing` completes "the GPU failed to ...". */
txe_status txe_check_gl(txe_context *ctx, const char *doing);

bool txe_gl_has(const char *extension);

/* Fills in the features and limits, by asking and by drawing. */
txe_status txe_probe(txe_context *ctx);

#endif
