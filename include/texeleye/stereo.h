/* Depth from two cameras, by belief propagation. docs/stereo.md is the manual.
 *
 * Pixel (x, y) of the left image shows what (x - disparity, y) of the right one does. A disparity
 * image is TXE_FORMAT_GREY16: the disparity times TXE_DISPARITY_SCALE, and 0 where it is unknown.
 * A known disparity of 0 is stored as 1. */
#ifndef TEXELEYE_STEREO_H
#define TEXELEYE_STEREO_H

#include <texeleye/calibration.h>
#include <texeleye/camera.h>

TXE_BEGIN_API

#define TXE_DISPARITY_SCALE 256
#define TXE_MAX_DISPARITIES 256

typedef struct {
    int disparities;   /* How many are tried. */
    int min_disparity; /* The first of them. The last must be below TXE_MAX_DISPARITIES. */
    bool half_size;    /* Matches at half the size: an eighth of the work and of the volumes. */

    int levels;            /* Each is half the size of the one before. Level 0 is the finest. */
    int iterations;        /* On level 0. In each, one colour of a checkerboard sends messages. */
    int coarse_iterations; /* Each further level has twice as many, up to this number. */
    int step_penalty;      /* Between neighbours one disparity apart. Data costs are 0 to 36. */
    int jump_penalty;      /* Between those further apart. Both shrink across edges. */

    bool subpixel;
    int min_confidence; /* Pixels with less are unknown. 0 fills them from the background. */
    int speckle_size;   /* Patches of up to this many pixels are unknown. Waits for the GPU. */

    int max_megabytes; /* A job that needs more is refused. 0 is half of the machine's memory. */
} txe_stereo_opts;

txe_stereo_opts txe_stereo_defaults(void);

/* The preset for live use and for small boards. */
txe_stereo_opts txe_stereo_fast(void);

/* Matches a rectified pair of grey or colour images. `confidence` may be NULL. It becomes a grey
 * image: 0 where the two views disagree, and otherwise higher the clearer the match is. */
txe_status txe_stereo(txe_image *disparity, txe_image *confidence, const txe_image *left,
                      const txe_image *right, const txe_stereo_opts *opts);

/* The bytes of textures that txe_stereo() needs at this size, its two results included. If the job
 * cannot fit, this fails as txe_stereo() would, and the message says what would. */
txe_status txe_stereo_memory(size_t *bytes, txe_context *ctx, int width, int height,
                             const txe_stereo_opts *opts);

/* Blue for the least disparity of `opts`, red for the greatest, and black for unknown. */
txe_status txe_disparity_colours(txe_image *dst, const txe_image *disparity,
                                 const txe_stereo_opts *opts);

/* Live input */

/* Gives the two halves of a side-by-side frame. Either may be `frame` itself. */
txe_status txe_stereo_split(txe_image *left, txe_image *right, const txe_image *frame);

/* Reads two cameras until their frames belong together. The timeout is for the whole call, and the
 * statuses are those of txe_camera_read(). After any other than TXE_OK the images are no pair. */
txe_status txe_stereo_read(txe_image *left, txe_image *right, txe_camera *left_camera,
                           txe_camera *right_camera, int timeout_ms);

/* For a program that does its own waiting: the camera whose last frame is too old for the other's,
 * or NULL if the two are a pair. Live frames may be about half a frame's time apart; others must
 * have the same number. */
txe_camera *txe_stereo_lagging(txe_camera *left_camera, txe_camera *right_camera);

/* Looking inside */

typedef enum {
    TXE_SIDE_UP,
    TXE_SIDE_DOWN,
    TXE_SIDE_LEFT,
    TXE_SIDE_RIGHT,
    TXE_SIDE_COUNT,
} txe_side;

#define TXE_LAST_ITERATION (-1)

typedef struct {
    int x, y; /* In the left image. On a coarse level, the block that holds this pixel is shown. */
    int level;
    int iteration; /* How many of the level's iterations are done, or TXE_LAST_ITERATION. */
} txe_stereo_point;

/* Entry i of each list is for the disparity first_disparity + i * disparity_step. */
typedef struct {
    int count, first_disparity, disparity_step;
    int iteration;
    int data[TXE_MAX_DISPARITIES];
    int received[TXE_SIDE_COUNT][TXE_MAX_DISPARITIES]; /* 0 where there is no neighbour. */
    int sent[TXE_SIDE_COUNT][TXE_MAX_DISPARITIES];     /* What that neighbour holds from here. */
    int belief[TXE_MAX_DISPARITIES]; /* The data cost plus all that is received. */
} txe_stereo_beliefs;

/* Runs the passes of txe_stereo() up to the point, and reads one pixel's state. */
txe_status txe_stereo_probe(txe_stereo_beliefs *out, const txe_image *left, const txe_image *right,
                            txe_stereo_point point, const txe_stereo_opts *opts);

/* Metres */

/* The geometry of a rectified pair: depth = focal_x * baseline / (disparity + offset). */
typedef struct {
    double focal_x, focal_y;   /* Pixels. */
    double centre_x, centre_y; /* The left image's optical axis. */
    double baseline;           /* Metres. */
    double offset;             /* The right image's centre_x less the left one's. */
} txe_stereo_rig;

/* For images of this size that txe_undistort() has rectified with `pair`, left then right. */
txe_status txe_stereo_rig_of(txe_stereo_rig *out, txe_context *ctx, const txe_calibration pair[2],
                             int width, int height);

/* Waits, and gives rows of depth along the optical axis, with no padding. What is unknown or
 * infinitely far is NaN. */
txe_status txe_stereo_depth(float *metres, const txe_image *disparity, int first_row, int row_count,
                            const txe_stereo_rig *rig);

/* Writes the pixels of known depth as binary PLY, in metres: x right, y down and z forward.
 * `picture` colours the points, and may be NULL. This belongs to texeleye-io. */
txe_status txe_cloud_save(const char *path, const txe_image *disparity, const txe_image *picture,
                          const txe_stereo_rig *rig);

TXE_END_API
#endif
