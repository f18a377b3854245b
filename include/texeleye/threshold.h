/* From levels to a mask. */
#ifndef TEXELEYE_THRESHOLD_H
#define TEXELEYE_THRESHOLD_H

#include <texeleye/image.h>

TXE_BEGIN_API

typedef struct {
    float value; /* 0 to 255. */
} txe_threshold_opts;

/* 255 above the value and 0 elsewhere, in each channel. */
txe_threshold_opts txe_threshold_defaults(void);
txe_status txe_threshold(txe_image *dst, const txe_image *src, const txe_threshold_opts *opts);

TXE_END_API
#endif
