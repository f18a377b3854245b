/* Shortest ways over a grid: a field of the cost to go to one goal, and then a path from any start.
 * A step goes to one of eight neighbours, and never cuts the corner of a blocked cell. */
#ifndef TEXELEYE_PLAN_H
#define TEXELEYE_PLAN_H

#include <texeleye/grid.h>

TXE_BEGIN_API

typedef struct txe_planner txe_planner;

typedef struct {
    /* Metres, up to 254 cells. A cell whose middle is this near a blocked one's is avoided. */
    double radius;
    bool unknown_is_free;
    /* NULL, or a byte for each cell, in the grid's order. A step from a cell costs its length times
     * 1 + byte / 10. */
    const uint8_t *costs;
} txe_planner_opts;

typedef enum {
    TXE_PATH_FOUND,
    TXE_PATH_NO_WAY,
    TXE_PATH_START_OFF_MAP,
    TXE_PATH_START_BLOCKED,
    TXE_PATH_START_TOO_CLOSE, /* Within the radius of a blocked cell. */
    TXE_PATH_GOAL_OFF_MAP,
    TXE_PATH_GOAL_BLOCKED,
    TXE_PATH_GOAL_TOO_CLOSE,
} txe_path_outcome;

/* Such as "no way" and "start off the map". */
const char *txe_path_outcome_name(txe_path_outcome outcome);

typedef struct {
    txe_path_outcome outcome;
    double length;           /* Metres. Infinite unless a path was found, as is the cost. */
    double cost;             /* The length before any smoothing, weighted by the cells' costs. */
    const txe_point *points; /* Middles of cells, from start to goal. Valid until the next path. */
    int count;
} txe_path;

/* The planner keeps what it needs of the grid and the costs. */
txe_planner_opts txe_planner_defaults(void);
txe_status txe_planner_create(txe_planner **out, txe_context *ctx, const txe_grid *grid,
                              const txe_planner_opts *opts);
void txe_planner_destroy(txe_planner *planner);

/* Where the field of a map with costs is computed. It is the same either way. */
typedef enum {
    TXE_FIELD_AUTO, /* The default: whichever is faster for this GPU and map. */
    TXE_FIELD_GPU,  /* Wherever the GPU can: it needs 32-bit floats, and points of 16 pixels. */
    TXE_FIELD_CPU,
} txe_field_method;

txe_status txe_planner_set_method(txe_planner *planner, txe_field_method method);

/* Computes the field, and waits for it. A goal that is blocked or off the map is no failure: each
 * path then says so. */
txe_status txe_planner_set_goal(txe_planner *planner, txe_point goal);

/* Walks down the field, which needs no GPU. A smooth path is straight lines at any angle that touch
 * no cell that is avoided; the other has a point for each cell. */
txe_status txe_planner_path(txe_path *out, txe_planner *planner, txe_point start, bool smooth);

/* The field at one place. Infinite where there is no way. */
double txe_planner_cost(const txe_planner *planner, txe_point from);

TXE_END_API
#endif
