/* Simulated buildings, and a robot with a laser that drives through them. The harness owns all
 * memory. */
#ifndef TESTS_NAV_WORLD_H
#define TESTS_NAV_WORLD_H

#include <texeleye/grid.h>

#include "tests/support/harness.h"

txe_grid world_blank(int width, int height, double resolution);

/* Fills a rectangle that is given in metres from the grid's origin. */
void world_fill(txe_grid *world, double x, double y, double width, double height, int cell);

/* A corridor 2 m wide around a block, with its middle 3 m from the edges. Niches of any size lie
 * along it, one to about every `spacing` metres. */
txe_grid world_ring(double width, double height, double spacing, uint64_t seed);

typedef struct {
    int beams;
    double degrees, range_max;
    txe_pose sensor;
    double step;  /* Metres, or radians, between scans. */
    double drift; /* The odometry's bias and noise, as a share of the motion. */
} robot;

typedef struct {
    txe_pose truth, odometry;
    txe_scan scan;
} moment;

typedef struct {
    moment *moments;
    int count;
} drive;

drive world_drive(const txe_grid *world, robot model, const txe_point *stops, int stop_count,
                  uint64_t seed);

/* Along the middle of a world_ring(), a little more than `laps` times. */
drive world_drive_ring(const txe_grid *ring, robot model, int laps, uint64_t seed);

/* The RMS distance of the poses from the drive's, after the best rigid alignment. */
double drive_error(drive taken, const txe_pose *poses);

#endif
