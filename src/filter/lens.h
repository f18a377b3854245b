/* The geometry of a calibration. It needs no GPU. */
#ifndef TXE_LENS_H
#define TXE_LENS_H

#include <texeleye/calibration.h>

#include "base/error.h"

TXE_BEGIN_API

/* Refuses numbers that describe no camera. */
txe_status txe_calibration_check(const txe_calibration *calibration, txe_error *error);

TXE_END_API

/* False if the 3x3 matrix has no inverse. */
bool txe_invert_3x3(double inverse[9], const double matrix[9]);

/* The matrix from a rectified pixel to its ray in the raw camera's axes. */
bool txe_lens_rays(double rays[9], const txe_calibration *calibration);

/* Where the raw image shows rectified pixel (x, y). NaN behind the camera. */
void txe_lens_source(double source[2], const txe_calibration *calibration, const double rays[9],
                     double x, double y);

#endif
