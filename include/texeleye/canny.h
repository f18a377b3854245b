/* Thin, connected edges. */
#ifndef TEXELEYE_CANNY_H
#define TEXELEYE_CANNY_H

#include <texeleye/image.h>

TXE_BEGIN_API

typedef struct {
    float low;  /* A gradient above this is an edge if it joins one. */
    float high; /* A gradient above this is an edge. The two may come in either order. */
    bool l2;    /* Measures the gradient by its length, and not by |dx| + |dy|. */
} txe_canny_opts;

/* A grey mask equal to cv::Canny's, from a grey or colour image. It waits for the GPU once: two
 * bits a pixel come back, so that the CPU can follow chains of any length. */
txe_canny_opts txe_canny_defaults(void);
txe_status txe_canny(txe_image *dst, const txe_image *src, const txe_canny_opts *opts);

TXE_END_API
#endif
