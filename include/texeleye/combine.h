/* Operations on two grey or two colour images of one size, and on a frame and its past. */
#ifndef TEXELEYE_COMBINE_H
#define TEXELEYE_COMBINE_H

#include <texeleye/image.h>

TXE_BEGIN_API

typedef struct {
    const txe_image *with; /* Required. */
} txe_difference_opts;

/* Equal to cv::absdiff. */
txe_difference_opts txe_difference_defaults(void);
txe_status txe_difference(txe_image *dst, const txe_image *src, const txe_difference_opts *opts);

typedef struct {
    const txe_image *with; /* Required. */
    float weight;          /* The share of `with`, from 0 to 1. */
} txe_blend_opts;

/* As cv::addWeighted. */
txe_blend_opts txe_blend_defaults(void);
txe_status txe_blend_images(txe_image *dst, const txe_image *src, const txe_blend_opts *opts);

typedef enum {
    TXE_BACKGROUND_MASK,       /* Grey: 255 where any channel differs by more than `threshold`. */
    TXE_BACKGROUND_DIFFERENCE, /* The frame's absolute difference from the background. */
    TXE_BACKGROUND_MODEL,      /* The background itself, with this frame in it. */
} txe_background_output;

typedef struct {
    float rate; /* Each frame's share of the background, from 0 to 1. */
    int threshold;
    txe_background_output output;
} txe_background_opts;

/* A running mean of frames, as cv::accumulateWeighted keeps it, to detect motion against. It
 * starts from the first frame, and again whenever the size or the format changes. */
typedef struct txe_background_model txe_background_model;

txe_status txe_background_model_create(txe_background_model **out, txe_context *ctx);
void txe_background_model_destroy(txe_background_model *model);

/* Compares the frame with the background of the frames before it, then adds it in. */
txe_background_opts txe_background_defaults(void);
txe_status txe_background(txe_image *dst, const txe_image *src, txe_background_model *model,
                          const txe_background_opts *opts);

TXE_END_API
#endif
