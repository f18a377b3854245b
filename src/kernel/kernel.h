/* The inside of a kernel, for its pipeline stages. */
#ifndef TXE_KERNEL_H
#define TXE_KERNEL_H

#include <sys/stat.h>

#include "base/buffer.h"
#include "core/operation.h"
#include "kernel/build.h"

/* What the user has set. It outlives the builds, so that it applies after any edit. */
typedef struct txe_given {
    struct txe_given *next;
    char name[sizeof((txe_used_uniform){}.name)];
    txe_buffer values;
    int count; /* Of floats; 0 for an image. */
    txe_image image;
} txe_given;

struct txe_kernel {
    txe_context *ctx;
    txe_build *build;
    txe_given *given;
    char *path;       /* Null if it was made from text. */
    struct stat seen; /* The file, when it was last read. */
};

/* As txe_kernel_set_image(), but an edit may have left the kernel with no use for it. */
txe_status txe_kernel_give_image(txe_kernel *kernel, const char *name, const txe_image *image);

#endif
