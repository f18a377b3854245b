/* Your own GLSL, run on images that stay on the GPU. docs/kernels.md tells how to write it. */
#ifndef TEXELEYE_KERNEL_H
#define TEXELEYE_KERNEL_H

#include <texeleye/image.h>

TXE_BEGIN_API

#define TXE_MAX_KERNEL_TEXT 262144 /* Bytes. */
#define TXE_MAX_KERNEL_ITERATIONS 1000000

typedef struct txe_kernel txe_kernel;

typedef enum {
    TXE_DIALECT_TEXELEYE, /* GLSL ES 1.00 with the txe_ helpers. */
    TXE_DIALECT_SHADERCL,
} txe_dialect;

/* Both compile at once. TXE_ERR_SHADER comes with lines of the form "FILE:LINE: what is wrong". */
txe_status txe_kernel_create(txe_kernel **out, txe_context *ctx, const char *text,
                             txe_dialect dialect);
txe_status txe_kernel_load(txe_kernel **out, txe_context *ctx, const char *path,
                           txe_dialect dialect);
void txe_kernel_destroy(txe_kernel *kernel);

/* Sets a uniform of any type but an image: a vector, a matrix (column after column) or an array
 * takes its numbers in order, and an array that is given too few elements ends in zeros. */
txe_status txe_kernel_set(txe_kernel *kernel, const char *name, const float *values, int count);
txe_status txe_kernel_set_float(txe_kernel *kernel, const char *name, float value);
txe_status txe_kernel_set_int(txe_kernel *kernel, const char *name, int value);

/* Gives a `uniform sampler2D` the pixels that a grey or colour image has now, without a copy. */
txe_status txe_kernel_set_image(txe_kernel *kernel, const char *name, const txe_image *image);

typedef struct {
    int iterations;                  /* Each one after the first reads the result before it. */
    int output_width, output_height; /* 0 is the source's. */
} txe_kernel_opts;

/* `src` is grey or colour, and may be `dst`. The result is colour. */
txe_kernel_opts txe_kernel_defaults(void);
txe_status txe_kernel_run(txe_image *dst, const txe_image *src, txe_kernel *kernel,
                          const txe_kernel_opts *opts);

/* Reads the kernel's file again, and keeps what has been set. On failure the kernel is as it was.
 */
txe_status txe_kernel_reload(txe_kernel *kernel);

/* While on, each of the context's kernels reloads before it runs if its file has changed. A
 * failure to reload is a warning, and the last good kernel runs. */
txe_status txe_kernels_watch(txe_context *ctx, bool on);

TXE_END_API
#endif
