/* Pictures with known things in them. */
#ifndef TESTS_DETECT_SHAPES_H
#define TESTS_DETECT_SHAPES_H

#include <texeleye/detect.h>

#include "tests/support/picture.h"

picture picture_filled(int width, int height, int level);

/* About `density` of the pixels are set, each to any level but 0. */
picture picture_speckle(txe_random *random, int width, int height, double density);

/* 1 to 9 wide at first, then around the 64 pixels of a word, then 639 to 641, then anything. */
picture picture_awkward_mask(txe_random *random, int round, double density);

/* One pixel thick, and 255. */
void paint_segment(picture p, int x1, int y1, int x2, int y2);

/* With a smooth edge. `colour` has a level for each channel. */
void paint_disc(picture p, double x, double y, double radius, const int *colour);

void add_noise(picture p, txe_random *random, double deviation);

/* The GPU of a round: mostly the machine's own, and now and then the least that a board offers. */
txe_context *gpu_for(int round);

#endif
