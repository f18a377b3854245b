/* What the driver makes of a standalone shader. */
#ifndef TXE_REFLECT_H
#define TXE_REFLECT_H

#include "core/context.h"
#include "core/shader.h"

typedef enum {
    TXE_HOLDS_FLOATS,
    TXE_HOLDS_INTS,
    TXE_HOLDS_BOOLS,
    TXE_HOLDS_IMAGE,
} txe_uniform_kind;

typedef struct {
    char name[64];
    txe_uniform_kind kind;
    int floats_each;
    int length; /* Of an array, as far as the shader uses it. */
} txe_used_uniform;

/* Compiles the pair, and lists the uniforms that it uses. Free the list. */
txe_status txe_reflect(txe_used_uniform **out, int *count, txe_context *ctx,
                       const txe_shader *vertex, const txe_shader *fragment);

/* Whether the GPU takes GLSL ES 3.10 with GL_EXT_shader_implicit_conversions. */
bool txe_has_implicit_conversions(txe_context *ctx);

#endif
