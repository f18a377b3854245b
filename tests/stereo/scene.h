/* Stereo pairs with known disparities. */
#ifndef TESTS_STEREO_SCENE_H
#define TESTS_STEREO_SCENE_H

#include <texeleye/stereo.h>

#include "tests/support/picture.h"

typedef struct {
    picture left, right;
    float *truth;
} scene;

/* A dark textured wall at disparity `far`, and before its middle a light box at `near`. */
scene scene_of_box(txe_random *random, int width, int height, int channels, float far, int near);

/* Disparities in pixels, with 0 for unknown. */
float *disparities_of(const txe_image *disparity);
float *scene_match(txe_context *ctx, scene s, const txe_stereo_opts *opts);

/* The percentage of pixels of known truth that are unknown or off by more than `tolerance`. */
double scene_wrong(scene s, const float *found, double tolerance);

#endif
