/* The least and the greatest level in a square, for grey and colour images, equal to OpenCV's.
 * What lies beyond the edge is ignored. */
#ifndef TEXELEYE_MORPHOLOGY_H
#define TEXELEYE_MORPHOLOGY_H

#include <texeleye/image.h>

TXE_BEGIN_API

typedef struct {
    int size; /* Pixels a side, up to 255. An even window reaches further up and left. */
} txe_morphology_opts;

txe_morphology_opts txe_morphology_defaults(void);

txe_status txe_erode(txe_image *dst, const txe_image *src, const txe_morphology_opts *opts);
txe_status txe_dilate(txe_image *dst, const txe_image *src, const txe_morphology_opts *opts);

/* Erodes, then dilates: it removes bright specks. */
txe_status txe_open(txe_image *dst, const txe_image *src, const txe_morphology_opts *opts);

/* Dilates, then erodes: it fills dark holes. */
txe_status txe_close(txe_image *dst, const txe_image *src, const txe_morphology_opts *opts);

TXE_END_API
#endif
