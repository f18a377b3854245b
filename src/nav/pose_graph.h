/* Poses, and measurements of one from another. */
#ifndef TXE_NAV_POSE_GRAPH_H
#define TXE_NAV_POSE_GRAPH_H

#include "nav/block_solver.h"
#include "nav/geometry.h"

typedef struct {
    int from, to;         /* The second is the later. Edges are added in its order. */
    txe_pose measured;    /* `to` as seen from `from`. */
    txe_mat3 information; /* Of an error as seen from `to`. */
    bool doubtful;        /* It may be false, so it loses weight if the others disagree. */
} txe_edge;

/* Start from {}. */
typedef struct {
    txe_buffer poses, edges;
    int pose_count, edge_count;
    txe_block_system system;
} txe_pose_graph;

static inline txe_pose *txe_graph_poses(const txe_pose_graph *graph) {
    return graph->poses.data;
}

static inline txe_edge *txe_graph_edges(const txe_pose_graph *graph) {
    return graph->edges.data;
}

/* Makes room for this many more, so that adding them cannot fail. */
txe_status txe_graph_reserve(txe_pose_graph *graph, int poses, int edges, txe_error *error);
void txe_graph_add_pose(txe_pose_graph *graph, txe_pose pose);
void txe_graph_add_edge(txe_pose_graph *graph, txe_edge edge);

/* How far the edge's second pose is from where it was measured. */
txe_pose txe_graph_error(const txe_pose_graph *graph, const txe_edge *edge);

/* Gauss-Newton on the poses from `first_free` on, which is at least 1. Edges from `first_new` on
 * have not had their say yet, and begin at full weight. */
txe_status txe_graph_optimize(txe_pose_graph *graph, int first_free, int first_new,
                              txe_error *error);
void txe_graph_free(txe_pose_graph *graph);

#endif
