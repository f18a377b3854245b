/* The Euclidean distance transform of a grey image. */
#ifndef TEXELEYE_DISTANCE_H
#define TEXELEYE_DISTANCE_H

#include <texeleye/image.h>

TXE_BEGIN_API

typedef struct {
    float scale;  /* Levels for each pixel of distance, from 1 to 255. */
    bool squared; /* Gives the exact squares in 16 bits, unscaled, up to that of 255 / scale. */
} txe_distance_opts;

/* How far each pixel is from the nearest that is 0, times `scale`, rounded, and at most 255. As
 * cv::distanceTransform with DIST_L2 and DIST_MASK_PRECISE. */
txe_distance_opts txe_distance_defaults(void);
txe_status txe_distance(txe_image *dst, const txe_image *src, const txe_distance_opts *opts);

TXE_END_API
#endif
