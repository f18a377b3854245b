#include "nav/geometry.h"

#include <stdlib.h>

#include "base/layout.h"

/* Beyond any coordinate on Earth, and far from where a double gets coarse. */
constexpr double FARTHEST = 1e8;

txe_pose txe_pose_compose(txe_pose base, txe_pose local) {
    txe_point at = txe_frame_move(txe_frame_of(base), (txe_point){local.x, local.y});
    return (txe_pose){at.x, at.y, txe_wrap_angle(base.yaw + local.yaw)};
}

txe_pose txe_pose_between(txe_pose from, txe_pose to) {
    return txe_pose_compose((txe_pose){0, 0, -from.yaw},
                            (txe_pose){to.x - from.x, to.y - from.y, to.yaw});
}

txe_point txe_grid_to_cells(const txe_grid *grid, txe_point world) {
    txe_pose local = txe_pose_between(grid->origin, (txe_pose){world.x, world.y, 0});
    return (txe_point){local.x / grid->resolution, local.y / grid->resolution};
}

txe_point txe_grid_to_world(const txe_grid *grid, txe_point cells) {
    txe_point local = {cells.x * grid->resolution, cells.y * grid->resolution};
    return txe_frame_move(txe_frame_of(grid->origin), local);
}

txe_status txe_grid_allocate(txe_grid *grid, txe_error *error) {
    TXE_TRY(txe_check_size(grid->width, grid->height, error));
    grid->cells = malloc((size_t)grid->width * grid->height);
    return grid->cells ? TXE_OK : txe_error_memory(error);
}

void txe_grid_free(txe_grid *grid) {
    if (grid) {
        free(grid->cells);
        *grid = (txe_grid){};
    }
}

txe_status txe_check_between(double value, double low, double high, const char *name,
                             txe_error *error) {
    if (value >= low && value <= high)
        return TXE_OK;
    return txe_error_set(error, TXE_ERR_ARGUMENT, "%s is %g, and must be from %g to %g", name,
                         value, low, high);
}

txe_status txe_check_pose(txe_pose pose, const char *name, txe_error *error) {
    if (fabs(pose.x) <= FARTHEST && fabs(pose.y) <= FARTHEST && fabs(pose.yaw) <= FARTHEST)
        return TXE_OK;
    return txe_error_set(error, TXE_ERR_ARGUMENT,
                         "%s is (%g, %g, %g), and must be three numbers within %g of 0", name,
                         pose.x, pose.y, pose.yaw, FARTHEST);
}

txe_status txe_check_scan(const txe_scan *scan, txe_error *error) {
    if (!scan || (!scan->ranges && scan->count))
        return txe_error_set(error, TXE_ERR_ARGUMENT, "the scan has no ranges");
    TXE_TRY(txe_check_between(scan->count, 0, TXE_MAX_BEAMS, "the scan's count", error));
    TXE_TRY(txe_check_between(scan->angle_min, -7, 7, "angle_min, in radians,", error));
    TXE_TRY(txe_check_between(scan->angle_increment, -7, 7, "angle_increment, in radians,", error));
    if (!(scan->range_min < scan->range_max))
        return txe_error_set(error, TXE_ERR_ARGUMENT,
                             "the scan's range_max, %g, must be above its range_min, %g",
                             scan->range_max, scan->range_min);
    return txe_check_pose(scan->sensor, "the sensor's offset", error);
}

txe_status txe_check_grid(const txe_grid *grid, txe_error *error) {
    if (!grid || !grid->cells)
        return txe_error_set(error, TXE_ERR_ARGUMENT, "the grid has no cells");
    TXE_TRY(txe_check_size(grid->width, grid->height, error));
    TXE_TRY(txe_check_between(grid->resolution, 1e-4, 1e4, "the resolution", error));
    TXE_TRY(txe_check_pose(grid->origin, "the origin", error));
    for (int i = 0; i < grid->width * grid->height; i++)
        if (grid->cells[i] < TXE_CELL_UNKNOWN || grid->cells[i] > TXE_CELL_OCCUPIED)
            return txe_error_set(error, TXE_ERR_ARGUMENT,
                                 "cell (%d, %d) is %d, and must be from -1 to 100", i % grid->width,
                                 i / grid->width, grid->cells[i]);
    return TXE_OK;
}
