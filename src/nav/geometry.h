/* Plane geometry, and the checks of what callers pass. */
#ifndef TXE_NAV_GEOMETRY_H
#define TXE_NAV_GEOMETRY_H

#include <math.h>

#include <texeleye/grid.h>

#include "base/error.h"

constexpr double TXE_DEGREE = M_PI / 180;

static inline double txe_wrap_angle(double angle) {
    return remainder(angle, 2 * M_PI);
}

static inline double txe_pose_length(txe_pose pose) {
    return hypot(pose.x, pose.y);
}

/* A pose with its sine and cosine, for moving many points. */
typedef struct {
    double x, y, cos, sin;
} txe_frame;

static inline txe_frame txe_frame_of(txe_pose pose) {
    return (txe_frame){pose.x, pose.y, cos(pose.yaw), sin(pose.yaw)};
}

static inline txe_point txe_frame_turn(txe_frame frame, txe_point p) {
    return (txe_point){frame.cos * p.x - frame.sin * p.y, frame.sin * p.x + frame.cos * p.y};
}

static inline txe_point txe_frame_move(txe_frame frame, txe_point p) {
    txe_point turned = txe_frame_turn(frame, p);
    return (txe_point){frame.x + turned.x, frame.y + turned.y};
}

static inline bool txe_beam_counts(const txe_scan *scan, int beam) {
    if (beam < 0 || beam >= scan->count)
        return false;
    float range = scan->ranges[beam];
    return range > 0 && range >= scan->range_min && range < scan->range_max;
}

/* A unit vector as seen from the robot. */
static inline txe_point txe_beam_direction(const txe_scan *scan, int beam) {
    double angle = scan->sensor.yaw + scan->angle_min + (double)beam * scan->angle_increment;
    return (txe_point){cos(angle), sin(angle)};
}

/* Where the beam ends, as seen from the robot. */
static inline txe_point txe_beam_end(const txe_scan *scan, int beam) {
    txe_point along = txe_beam_direction(scan, beam);
    return (txe_point){scan->sensor.x + scan->ranges[beam] * along.x,
                       scan->sensor.y + scan->ranges[beam] * along.y};
}

static inline bool txe_grid_holds(const txe_grid *grid, txe_point cells) {
    return cells.x >= 0 && cells.x < grid->width && cells.y >= 0 && cells.y < grid->height;
}

static inline bool txe_cell_is_free(int8_t cell) {
    return cell >= TXE_CELL_FREE && cell < TXE_CELL_LIKELY;
}

TXE_BEGIN_API

txe_status txe_check_pose(txe_pose pose, const char *name, txe_error *error);
txe_status txe_check_scan(const txe_scan *scan, txe_error *error);
txe_status txe_check_grid(const txe_grid *grid, txe_error *error);

/* Fails with a message that names the value unless it is in the range. NaN is in none. */
txe_status txe_check_between(double value, double low, double high, const char *name,
                             txe_error *error);

/* Checks the size, and gives the grid its cells. */
txe_status txe_grid_allocate(txe_grid *grid, txe_error *error);

TXE_END_API
#endif
