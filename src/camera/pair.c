/* Frames of two cameras that belong together. */
#include <math.h>

#include <texeleye/stereo.h>

#include "core/context.h"

/* Two cameras at one rate have frames within half a period. The rest allows for jitter. */
constexpr double MOST_PERIODS_APART = 0.55;
constexpr double USUAL_FPS = 30.0;

txe_camera *txe_stereo_lagging(txe_camera *left_camera, txe_camera *right_camera) {
    txe_camera_info left = txe_camera_query(left_camera), right = txe_camera_query(right_camera);
    txe_frame_info a = txe_camera_frame(left_camera), b = txe_camera_frame(right_camera);
    if (left.live != right.live)
        return nullptr;
    if (!left.live)
        return a.sequence < b.sequence   ? left_camera
               : a.sequence > b.sequence ? right_camera
                                         : nullptr;
    double fps = fmax(left.fps, right.fps);
    if (fabs(a.time - b.time) <= MOST_PERIODS_APART / (fps > 0 ? fps : USUAL_FPS))
        return nullptr;
    return a.time < b.time ? left_camera : right_camera;
}

static int milliseconds_until(double deadline) {
    return isinf(deadline) ? -1 : (int)ceil(fmax(deadline - txe_seconds(), 0) * 1000);
}

txe_status txe_stereo_read(txe_image *left, txe_image *right, txe_camera *left_camera,
                           txe_camera *right_camera, int timeout_ms) {
    if (left && (left == right || left_camera == right_camera))
        return txe_fail(txe_image_context(left), TXE_ERR_ARGUMENT,
                        "stereo: reading a pair needs two images and two cameras");
    double deadline = timeout_ms < 0 ? INFINITY : txe_seconds() + timeout_ms / 1000.0;
    TXE_TRY(txe_camera_read(left, left_camera, milliseconds_until(deadline)));
    for (txe_camera *next = right_camera; next;
         next = txe_stereo_lagging(left_camera, right_camera))
        TXE_TRY(txe_camera_read(next == left_camera ? left : right, next,
                                milliseconds_until(deadline)));
    return TXE_OK;
}
