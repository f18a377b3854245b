/* An occupancy grid in the host's memory, as nav_msgs/OccupancyGrid. It is how maps travel
 * between files, mapping, localization and planning. */
#ifndef TEXELEYE_GRID_H
#define TEXELEYE_GRID_H

#include <texeleye/scan.h>

TXE_BEGIN_API

enum {
    TXE_CELL_UNKNOWN = -1,
    TXE_CELL_FREE = 0,
    TXE_CELL_OCCUPIED = 100,
    TXE_CELL_LIKELY = 51, /* From this chance on, a cell is taken for an obstacle. */
};

typedef struct {
    int width, height;
    double resolution; /* Metres for each cell. */
    txe_pose origin;   /* The outer corner of cell (0, 0). Rows run along its x, and up its y. */
    int8_t *cells;     /* Row after row: the chance of an obstacle in percent, or unknown. */
} txe_grid;

typedef struct {
    double x, y;
} txe_point;

/* For a grid that the library has filled. A call that fails leaves nothing to free. */
void txe_grid_free(txe_grid *grid);

/* Between the world and cells, in which the middle of cell (0, 0) is (0.5, 0.5). */
txe_point txe_grid_to_cells(const txe_grid *grid, txe_point world);
txe_point txe_grid_to_world(const txe_grid *grid, txe_point cells);

TXE_END_API
#endif
