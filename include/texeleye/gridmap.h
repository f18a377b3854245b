/* A map that is drawn from scans at known poses: log-odds in a texture that grows as needed, up
 * to the GPU's texture limit in cells a side. */
#ifndef TEXELEYE_GRIDMAP_H
#define TEXELEYE_GRIDMAP_H

#include <texeleye/grid.h>

TXE_BEGIN_API

typedef struct txe_gridmap txe_gridmap;

typedef struct {
    double resolution; /* Metres for each cell. */
    double max_range;  /* A longer reading clears this far, and draws no wall. */
} txe_gridmap_opts;

txe_gridmap_opts txe_gridmap_defaults(void);
txe_status txe_gridmap_create(txe_gridmap **out, txe_context *ctx, const txe_gridmap_opts *opts);
void txe_gridmap_destroy(txe_gridmap *map);

/* Queues the scan, taken with the robot at `pose`. After a failure the map is as it was. */
txe_status txe_gridmap_add(txe_gridmap *map, const txe_scan *scan, txe_pose pose);

/* Optional, for scans that are known in advance: after each has been through this, adding them
 * needs one texture of just their size. A map past the limit is refused before any is drawn. */
txe_status txe_gridmap_expect(txe_gridmap *map, const txe_scan *scan, txe_pose pose);

/* Makes every cell unknown. */
void txe_gridmap_clear(txe_gridmap *map);

/* Replaces the map, its resolution included, so that further scans add to the grid. */
txe_status txe_gridmap_write(txe_gridmap *map, const txe_grid *grid);

typedef enum {
    TXE_GRID_TRINARY, /* Free, occupied or unknown, whichever is likelier. */
    TXE_GRID_PERCENT,
} txe_grid_detail;

/* Waits, and fills a new grid with the part that has been seen. */
txe_status txe_gridmap_read(txe_grid *out, const txe_gridmap *map, txe_grid_detail detail);

TXE_END_API
#endif
