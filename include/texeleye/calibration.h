/* A camera's calibration, and taking its lens distortion out of images.
 * Matrices are stored row by row. Pixel (0, 0) is the centre of the top left pixel. */
#ifndef TEXELEYE_CALIBRATION_H
#define TEXELEYE_CALIBRATION_H

#include <texeleye/image.h>

TXE_BEGIN_API

typedef enum {
    TXE_LENS_PLUMB_BOB, /* k1, k2, p1, p2, k3 */
    TXE_LENS_RATIONAL,  /* k1, k2, p1, p2, k3, k4, k5, k6 */
    TXE_LENS_FISHEYE,   /* k1, k2, k3, k4, as cv::fisheye and ROS's "equidistant" */
} txe_lens;

typedef struct {
    int width, height; /* The size that it was made at. 0 is unknown, and fits any image. */
    txe_lens lens;
    double camera[9];        /* K, of the raw image. */
    double distortion[8];    /* D. What the lens model does not use is ignored. */
    double rectification[9]; /* R, from the raw camera's axes to the rectified one's. */
    /* P, 3x4, of the rectified image. A right camera's baseline is -P[3] / P[0]. */
    double projection[12];
} txe_calibration;

/* Sets R to the identity and P to K, so that txe_undistort() does what cv::undistort does. */
void txe_calibration_keep_view(txe_calibration *calibration);

/* The same camera at another size. Fails, and names both sizes, if the aspect ratio differs. */
txe_status txe_calibration_scale(txe_calibration *out, txe_context *ctx,
                                 const txe_calibration *calibration, int width, int height);

/* Reads ROS camera_info or OpenCV FileStorage YAML. Without R and P in the file, they are the
 * identity and K. This and the next belong to the second library, texeleye-io. */
txe_status txe_calibration_load(txe_calibration *out, txe_context *ctx, const char *path);

/* Reads a stereo pair, left then right: from a file for each camera, or from OpenCV's M1 (or K1),
 * D1, R1, P1, M2 and so on, in one file or spread over two. `second_path` may be NULL. */
txe_status txe_calibration_load_pair(txe_calibration out[2], txe_context *ctx,
                                     const char *first_path, const char *second_path);

/* Keeps on the GPU where each pixel comes from: four bytes a pixel. The map is made for the first
 * image, with the calibration scaled to it, and again whenever the size or the format changes. */
typedef struct txe_undistorter txe_undistorter;

txe_status txe_undistorter_create(txe_undistorter **out, txe_context *ctx,
                                  const txe_calibration *calibration);
void txe_undistorter_destroy(txe_undistorter *undistorter);

/* Undistorts and rectifies a grey or colour image, as cv::initUndistortRectifyMap(K, D, R, P)
 * and a bilinear cv::remap do. What the camera did not see is black. */
txe_status txe_undistort(txe_image *dst, const txe_image *src, txe_undistorter *undistorter);

TXE_END_API
#endif
