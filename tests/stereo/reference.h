/* Belief propagation as a textbook has it: plain integers, and messages in quadratic time. */
#ifndef TESTS_STEREO_REFERENCE_H
#define TESTS_STEREO_REFERENCE_H

#include <texeleye/stereo.h>

#include "tests/support/picture.h"

/* What txe_stereo_probe() should give. The point's iteration is a number. */
txe_stereo_beliefs reference_probe(picture left, picture right, txe_stereo_point point,
                                   const txe_stereo_opts *opts);

#endif
