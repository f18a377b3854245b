/* Poses and laser scans, as ROS has them: metres and radians, x forward, y to the left, and
 * angles anticlockwise. */
#ifndef TEXELEYE_SCAN_H
#define TEXELEYE_SCAN_H

#include <texeleye/image.h>

TXE_BEGIN_API

#define TXE_MAX_BEAMS 65536

typedef struct {
    double x, y, yaw;
} txe_pose;

/* Where `local`, given as seen from `base`, lies in the frame that `base` is given in. */
txe_pose txe_pose_compose(txe_pose base, txe_pose local);

/* `to` as seen from `from`. Both functions give a yaw from -pi to pi. */
txe_pose txe_pose_between(txe_pose from, txe_pose to);

/* As sensor_msgs/LaserScan. Beam i points at angle_min + i * angle_increment. A reading counts if
 * it is above 0, at least range_min and below range_max; any other, NaN included, is ignored. */
typedef struct {
    float angle_min, angle_increment;
    float range_min, range_max;
    const float *ranges; /* Borrowed. */
    int count;
    txe_pose sensor; /* As seen from the robot. */
} txe_scan;

/* Which rows of a 16-bit image to take, and what their numbers mean. 0 is always unknown. */
typedef struct {
    float focal;           /* Pixels. */
    float centre_x;        /* The column of the optical axis. */
    int row, row_count;    /* The nearest point of each column counts. */
    float metres_per_unit; /* For an image of depths: 0.001 if they are millimetres. */
    float baseline;        /* In its place, in metres, for an image of disparities times 256. */
    txe_pose sensor;       /* The camera as seen from the robot. It looks along its x. */
} txe_depth_rows;

/* Makes a scan of rows of a depth image, for whatever takes scans. `ranges` has room for one
 * number for each column, and the scan borrows it. Waits for the image. */
txe_status txe_scan_from_depth(txe_scan *out, float *ranges, const txe_image *depth,
                               const txe_depth_rows *rows);

TXE_END_API
#endif
