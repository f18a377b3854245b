/* The files of mapping, localization and planning. This header belongs to texeleye-io. The context
 * only takes messages. A file that is saved appears whole or not at all. */
#ifndef TEXELEYE_NAV_IO_H
#define TEXELEYE_NAV_IO_H

#include <texeleye/grid.h>

TXE_BEGIN_API

/* A ROS map_server YAML file and the picture that it names. Free the grid with txe_grid_free(). */
txe_status txe_ros_map_load(txe_grid *out, txe_context *ctx, const char *path);

/* Writes NAME.yaml and NAME.pgm: in trinary mode if that holds every cell, and otherwise raw. */
txe_status txe_ros_map_save(const char *path, txe_context *ctx, const txe_grid *grid);

typedef struct {
    double time;
    txe_pose pose;     /* Of the laser, as the log gives it. */
    txe_pose odometry; /* Moved to the laser, where the log shows its offset. */
    txe_scan scan;
} txe_log_entry;

typedef struct {
    txe_log_entry *entries;
    int count;
} txe_laser_log;

/* The FLASER lines of a CARMEN log; "-" is standard input. A failure leaves nothing to free. */
txe_status txe_carmen_load(txe_laser_log *out, txe_context *ctx, const char *path);
void txe_laser_log_free(txe_laser_log *log);

/* In TUM format: "time x y z qx qy qz qw" on each line. */
txe_status txe_trajectory_save(const char *path, txe_context *ctx, const double *times,
                               const txe_pose *poses, int count);

/* A Moving AI map, with a resolution of 1 and whole numbers at the middles of its cells. Row 0 is
 * the top. Water is blocked, and swamp is free. */
txe_status txe_movingai_load(txe_grid *out, txe_context *ctx, const char *path);

typedef struct {
    txe_point start, goal;
    double optimal_length;
} txe_query;

typedef struct {
    txe_query *queries;
    int count;
} txe_scenario;

/* A Moving AI scenario file, which must be for a map of the grid's size. */
txe_status txe_scenario_load(txe_scenario *out, txe_context *ctx, const char *path,
                             const txe_grid *grid);
void txe_scenario_free(txe_scenario *scenario);

typedef struct {
    const txe_point *points; /* In the world, joined by lines. */
    int count;
    bool y_is_down; /* As on a Moving AI map. */
} txe_route;

/* A picture with a pixel for each cell, and the route, if any, drawn over it. */
txe_status txe_grid_picture_save(const char *path, txe_context *ctx, const txe_grid *grid,
                                 const txe_route *route);

TXE_END_API
#endif
