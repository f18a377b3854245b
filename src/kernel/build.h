/* One compiled version of a kernel, with the values of its uniforms. */
#ifndef TXE_BUILD_H
#define TXE_BUILD_H

#include "core/draw.h"
#include "core/reflect.h"
#include "kernel/source.h"

/* A uniform that the kernel uses, and that is the user's to set. */
typedef struct {
    txe_used_uniform used;
    const char *name; /* As the user wrote it. */
    float *values;    /* Null for an image. */
} txe_parameter;

typedef struct {
    txe_context *ctx;
    txe_source source;
    const char *vertex_parts[3], *fragment_parts[2];
    txe_shader vertex, fragment;
    txe_parameter *parameters;
    int parameter_count;
    txe_uniform *uniforms; /* The parameters that are numbers, as a pass takes them. */
    int uniform_count;
} txe_build;

/* Without `text`, reads the file `name`. The name is borrowed. */
txe_status txe_build_create(txe_build **out, txe_context *ctx, const char *name, const char *text,
                            txe_dialect dialect);
void txe_build_destroy(txe_build *build);

/* The sampler that holds the source image. */
const char *txe_build_source_name(const txe_build *build);

/* If there is none of that name, the message says why and lists those there are. */
txe_status txe_build_find(txe_parameter **out, const txe_build *build, const char *name);

/* Changes nothing unless the values suit the parameter. */
txe_status txe_parameter_set(txe_parameter *parameter, const txe_build *build, const float *values,
                             int count);

#endif
