#include "nav/pose_graph.h"

enum {
    MOST_ITERATIONS = 12
};

constexpr double SETTLED = 0.005;         /* Metres or radians in a step. */
constexpr double HALF_WEIGHT_ERROR = 9.0; /* A doubtful edge's squared error, in deviations. */

txe_status txe_graph_reserve(txe_pose_graph *graph, int poses, int edges, txe_error *error) {
    TXE_TRY(
        txe_buffer_reserve(&graph->poses, (graph->pose_count + poses) * sizeof(txe_pose), error));
    return txe_buffer_reserve(&graph->edges, (graph->edge_count + edges) * sizeof(txe_edge), error);
}

void txe_graph_add_pose(txe_pose_graph *graph, txe_pose pose) {
    txe_graph_poses(graph)[graph->pose_count++] = pose;
}

void txe_graph_add_edge(txe_pose_graph *graph, txe_edge edge) {
    txe_graph_edges(graph)[graph->edge_count++] = edge;
}

void txe_graph_free(txe_pose_graph *graph) {
    txe_buffer_free(&graph->poses);
    txe_buffer_free(&graph->edges);
    txe_block_system_free(&graph->system);
}

txe_pose txe_graph_error(const txe_pose_graph *graph, const txe_edge *edge) {
    const txe_pose *poses = txe_graph_poses(graph);
    return txe_pose_between(txe_pose_compose(poses[edge->from], edge->measured), poses[edge->to]);
}

/* Adds one end's share to the normal equations, and returns its Jacobian times the weights. */
static txe_mat3 add_end(txe_block_row *row, txe_mat3 jacobian, txe_mat3 weights, txe_vec3 error) {
    txe_mat3 weighted = txe_mat3_product(txe_mat3_transposed(jacobian), weights);
    txe_mat3_add(&row->diagonal, 1, txe_mat3_product(weighted, jacobian));
    txe_vec3_add(&row->value, -1, txe_mat3_apply(weighted, error));
    return weighted;
}

static txe_status add_edge(txe_pose_graph *graph, const txe_edge *edge, int first_free, bool robust,
                           txe_error *error) {
    txe_pose from = txe_graph_poses(graph)[edge->from], to = txe_graph_poses(graph)[edge->to];
    txe_pose off = txe_graph_error(graph, edge);
    txe_vec3 residual = {{off.x, off.y, off.yaw}};
    double squared = txe_vec3_dot(residual, txe_mat3_apply(edge->information, residual));
    txe_mat3 weights = {};
    txe_mat3_add(&weights, robust ? 1 / (1 + squared / HALF_WEIGHT_ERROR) : 1, edge->information);

    double c = cos(from.yaw + edge->measured.yaw), s = sin(from.yaw + edge->measured.yaw);
    double dx = to.x - from.x, dy = to.y - from.y;
    txe_mat3 by_from = {{{-c, -s, c * dy - s * dx}, {s, -c, -c * dx - s * dy}, {0, 0, -1}}};
    txe_mat3 by_to = {{{c, s, 0}, {-s, c, 0}, {0, 0, 1}}};
    txe_block_system *system = &graph->system;
    int first = edge->from - first_free, second = edge->to - first_free;
    add_end(txe_block_system_row(system, second), by_to, weights, residual);
    if (first < 0)
        return TXE_OK;
    txe_mat3 weighted = add_end(txe_block_system_row(system, first), by_from, weights, residual);
    return txe_block_system_couple(system, first, second, txe_mat3_product(weighted, by_to), error);
}

static txe_status iterate(double *largest_step, txe_pose_graph *graph, int first_free,
                          int trusted_from, txe_error *error) {
    txe_block_system *system = &graph->system;
    TXE_TRY(txe_block_system_reset(system, graph->pose_count - first_free, error));
    for (int i = graph->edge_count - 1; i >= 0 && txe_graph_edges(graph)[i].to >= first_free; i--) {
        const txe_edge *edge = &txe_graph_edges(graph)[i];
        TXE_TRY(add_edge(graph, edge, first_free, edge->doubtful && i < trusted_from, error));
    }
    TXE_TRY(txe_block_system_solve(system, error));
    *largest_step = 0;
    for (int i = first_free; i < graph->pose_count; i++) {
        const double *step = txe_block_system_row(system, i - first_free)->value.at;
        txe_pose *pose = &txe_graph_poses(graph)[i];
        *pose =
            (txe_pose){pose->x + step[0], pose->y + step[1], txe_wrap_angle(pose->yaw + step[2])};
        for (int j = 0; j < 3; j++)
            *largest_step = fmax(*largest_step, fabs(step[j]));
    }
    return TXE_OK;
}

txe_status txe_graph_optimize(txe_pose_graph *graph, int first_free, int first_new,
                              txe_error *error) {
    double step = graph->edge_count ? INFINITY : 0;
    for (int i = 0; i < MOST_ITERATIONS && step > SETTLED; i++)
        TXE_TRY(iterate(&step, graph, first_free, i < 2 ? first_new : graph->edge_count, error));
    return TXE_OK;
}
