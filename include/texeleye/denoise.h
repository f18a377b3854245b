/* Non-local means, for grey and colour images. */
#ifndef TEXELEYE_DENOISE_H
#define TEXELEYE_DENOISE_H

#include <texeleye/image.h>

TXE_BEGIN_API

/* For any of the options: the library picks it. */
#define TXE_DENOISE_AUTO (-1000)

typedef struct {
    float h;     /* The strength, in levels. */
    int patch;   /* The side of the patches that are compared: odd, up to 21. */
    int search;  /* The side of the window that is searched: odd, up to 63. */
    float sigma; /* The noise's deviation, in levels. */
} txe_denoise_opts;

/* With `h` and no `sigma` it is cv::fastNlMeansDenoising, where `patch` is 7 and `search` 21
 * unless given. Otherwise it allows for the noise and averages neighbouring weights, which
 * does better, and picks the other options from `sigma`. By default it estimates that too, for
 * which it waits for the image. */
txe_denoise_opts txe_denoise_defaults(void);
txe_status txe_denoise(txe_image *dst, const txe_image *src, const txe_denoise_opts *opts);

/* The deviation of an image's white noise, in levels. It waits for the image. */
txe_status txe_estimate_noise(float *sigma, const txe_image *src);

TXE_END_API
#endif
