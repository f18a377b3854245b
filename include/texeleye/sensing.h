/* Compressive sensing: images and vectors from fewer numbers than they hold. */
#ifndef TEXELEYE_SENSING_H
#define TEXELEYE_SENSING_H

#include <stdint.h>

#include <texeleye/image.h>

TXE_BEGIN_API

#define TXE_LEAST_RATE 0.001
#define TXE_RECOVER_MAX_ITERATIONS 10000

/* Sums of pixels from all over an image, with signs that follow from the seed. They are the same
 * on every GPU. Start from {0}; filling it again reuses its memory. */
typedef struct {
    int width, height;
    int channels; /* 1 or 3. */
    uint32_t seed;
    size_t count;
    int16_t *values;
} txe_measurements;

void txe_measurements_free(txe_measurements *measurements);

/* Takes floor(rate * width * height * channels) measurements of a grey or colour image, and waits
 * for them. The rate runs from TXE_LEAST_RATE to 1, which loses nothing. */
txe_status txe_sense(txe_measurements *out, const txe_image *src, double rate, uint32_t seed);

typedef struct {
    int iterations; /* Of total variation. 0 picks them from the rate. */
    /* Further iterations with txe_denoise() as the prior. Five gain about 1.5 dB on photos,
     * and each costs a run of the denoiser. */
    int refinements;
} txe_recover_opts;

txe_recover_opts txe_recover_defaults(void);

/* Rebuilds the image. It only queues work, and the measurements are free on return. */
txe_status txe_recover(txe_image *dst, const txe_measurements *measurements,
                       const txe_recover_opts *opts);

/* These two belong to texeleye-io. "-" is standard input or output. A failed load leaves `out`
 * empty, and a failed save leaves an existing file alone. */
txe_status txe_measurements_load(txe_measurements *out, txe_context *ctx, const char *path);
txe_status txe_measurements_save(const char *path, txe_context *ctx,
                                 const txe_measurements *measurements);

/* Fills the unknown pixels of a grey, colour or 16-bit image. `known` is a grey image of the same
 * size, not 0 where `src` is known; if it is NULL, the pixels that are 0 are the unknown ones, as
 * in a depth map. Known pixels stay as they are, and the others lie within their range. With no
 * known pixel the result is 0. */
txe_status txe_fill(txe_image *dst, const txe_image *src, const txe_image *known);

#define TXE_SPARSE_MAX_ROWS 2048
#define TXE_SPARSE_MAX_COLUMNS 65536

/* Finds a vector of `columns` entries, as few as can be of them not 0, which the matrix (row after
 * row) turns into the `rows` measurements. It needs no count of the entries and no level of noise:
 * those that do not stand out of the noise are exactly 0. `misfit` may be NULL; it gets the length
 * of what the vector leaves unexplained, as a part of the measurements' length. It waits. */
txe_status txe_recover_sparse(float *vector, double *misfit, txe_context *ctx, const float *matrix,
                              int rows, int columns, const float *measurements);

TXE_END_API
#endif
