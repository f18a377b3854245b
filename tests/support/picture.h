/* 8-bit pictures on the host, for references to work on. The harness owns their memory. */
#ifndef TESTS_PICTURE_H
#define TESTS_PICTURE_H

#include "tests/support/harness.h"

typedef struct {
    int width, height;
    int channels; /* 1, or 3 for RGB. */
    uint8_t *bytes;
} picture;

static inline uint8_t *picture_at(picture p, int x, int y) {
    return p.bytes + ((size_t)y * p.width + x) * p.channels;
}

picture picture_black(int width, int height, int channels);
picture picture_noise(txe_random *random, int width, int height, int channels);

/* Noise of an awkward size: 1 to 9 wide at first, then around multiples of four, then anything.
 * `round` counts from 0; odd rounds are colour if `channels` is 0. */
picture picture_awkward(txe_random *random, int round, int channels);

/* A byte at any position, by OpenCV's border rules. */
int picture_get(picture p, int x, int y, int channel, txe_border border);

txe_view picture_view(picture p);
txe_image *picture_upload(txe_context *ctx, picture p);
picture picture_download(const txe_image *image);

/* Uploads, runs the pipeline text, and downloads. */
picture picture_run(txe_context *ctx, picture p, const char *pipeline);

/* Decibels. */
double picture_psnr(picture a, picture b);

/* The exact result for one byte. */
typedef double picture_reference(picture src, int x, int y, int channel, const void *opts);

/* Every byte is within `tolerance` of the other picture's, or of the reference's value. */
#define CHECK_PICTURE(got, wanted, tolerance)                                                      \
    picture_check(__FILE__, __LINE__, got, wanted, nullptr, nullptr, tolerance)
#define CHECK_REFERENCE(got, src, reference, opts, tolerance)                                      \
    picture_check(__FILE__, __LINE__, got, src, reference, opts, tolerance)

void picture_check(const char *file, int line, picture got, picture src,
                   picture_reference *reference, const void *opts, double tolerance);

#endif
