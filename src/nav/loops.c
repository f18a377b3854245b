/* Closing loops. The longer the way through the graph to an old scan, the more the two may have
 * drifted apart, and the wider the search. A match that agrees with the graph is taken at once. One
 * that would move the map has to stand out from its rivals, and be found again from further on. */
#include "nav/slam.h"

enum {
    NEIGHBOUR_KEYS = 7,   /* To each side of an old scan. */
    SURROUNDING_KEYS = 4, /* New scans that are matched as one. */
    LEAST_SURFELS = 25,
    VOTES_NEEDED = 3,
    WAY_SWEEPS = 2,
    /* Work on the whole graph is rationed, so that a scan costs no more late than early. */
    EDGES_WALKED_EACH_KEY = 2048,
    WORK_EACH_KEY = 8192,
    LOCAL_KEYS = 128, /* Optimized when the whole is too dear. */
};

constexpr double NEAR = 3.0;           /* Metres within which two scans are likely to overlap. */
constexpr double DRIFT = 0.025;        /* Metres for each metre of the way. */
constexpr double ANGLE_DRIFT = 0.0025; /* Radians for each. */
constexpr double LEAST_OVERLAP = 0.55;
constexpr double MOST_RIVALRY = 0.9;
constexpr double LOOP_TRUST = 0.3; /* Successive loops share scans, and so their errors. */

static double reach_after(double way) {
    return fmin(0.3 + DRIFT * way, TXE_MATCH_MOST_SHIFTS * TXE_PATCH_CELL / 2);
}

static double length_of(const txe_edge *edge) {
    txe_pose step = edge->measured;
    return fabs(step.x) + fabs(step.y) + (edge->doubtful ? 0 : fabs(step.yaw));
}

static void shorten_ways(txe_key *keys, const txe_edge *edge) {
    double length = length_of(edge);
    keys[edge->from].way = fmin(keys[edge->from].way, keys[edge->to].way + length);
    keys[edge->to].way = fmin(keys[edge->to].way, keys[edge->from].way + length);
}

/* Edges lie in the order of time, so a few sweeps come close to the shortest ways. */
static void measure_ways(txe_slam *slam) {
    const txe_pose_graph *graph = &slam->graph;
    txe_key *keys = txe_slam_keys(slam);
    if (++slam->keys_since_ways <= graph->edge_count / EDGES_WALKED_EACH_KEY) {
        slam->way_since += length_of(&txe_graph_edges(graph)[graph->edge_count - 1]);
        keys[graph->pose_count - 1].way = -slam->way_since;
        return;
    }
    slam->way_since = slam->keys_since_ways = 0;
    for (int i = 0; i < graph->pose_count; i++)
        keys[i].way = i == graph->pose_count - 1 ? 0 : INFINITY;
    for (int sweep = 0; sweep < WAY_SWEEPS; sweep++) {
        for (int i = graph->edge_count - 1; i >= 0; i--)
            shorten_ways(keys, &txe_graph_edges(graph)[i]);
        for (int i = 0; i < graph->edge_count; i++)
            shorten_ways(keys, &txe_graph_edges(graph)[i]);
    }
}

static double way_to(const txe_slam *slam, int key) {
    return txe_slam_keys(slam)[key].way + slam->way_since;
}

/* The old scan that is likeliest to show the same and has the most to tell, or -1. */
static int choose_partner(const txe_slam *slam, int last_old) {
    const txe_pose *poses = txe_graph_poses(&slam->graph);
    txe_pose here = poses[slam->graph.pose_count - 1];
    int best = -1;
    double least = INFINITY;
    const int *partners = slam->partners.data;
    for (int n = 0; n < slam->partner_count && partners[n] <= last_old; n++) {
        int i = partners[n];
        double dx = poses[i].x - here.x, dy = poses[i].y - here.y;
        if (dx * dx + dy * dy > 4 * NEAR * NEAR)
            continue;
        double way = way_to(slam, i), distance = hypot(dx, dy);
        if (distance > NEAR + reach_after(way) / 2)
            continue;
        double cost = distance + 0.7 * fabs(txe_wrap_angle(poses[i].yaw - here.yaw)) - log1p(way);
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

static bool is_within(txe_pose error, double metres, double degrees) {
    return txe_pose_length(error) < metres && fabs(error.yaw) < degrees * TXE_DEGREE;
}

/* Counts the edge's vote, and tells whether enough have now put the robot in the same place. */
static bool is_confirmed(txe_slam *slam, txe_edge edge) {
    const txe_pose *poses = txe_graph_poses(&slam->graph);
    txe_edge before = slam->suspected.edge;
    txe_pose foreseen = txe_pose_compose(txe_pose_compose(poses[before.from], before.measured),
                                         txe_pose_between(poses[before.to], poses[edge.to]));
    txe_pose found = txe_pose_compose(poses[edge.from], edge.measured);
    bool agrees = edge.to - before.to <= TXE_RECENT_KEYS &&
                  is_within(txe_pose_between(foreseen, found), 0.3, 3);
    slam->suspected = (txe_suspected_loop){edge, agrees ? slam->suspected.votes + 1 : 1};
    return slam->suspected.votes >= VOTES_NEEDED;
}

static txe_status correct(txe_slam *slam, bool is_large) {
    const txe_pose_graph *graph = &slam->graph;
    slam->suspected.votes = 0;
    if (!is_large && graph->system.work > (int64_t)WORK_EACH_KEY * graph->pose_count)
        return txe_slam_settle(slam, txe_max(graph->pose_count - LOCAL_KEYS, 1));
    return txe_slam_optimize(slam);
}

static txe_status consider(txe_slam *slam, txe_edge edge, bool stands_out) {
    txe_pose error = txe_graph_error(&slam->graph, &edge);
    bool is_large = !is_within(error, 0.25, 3);
    if (is_large && !(stands_out && is_confirmed(slam, edge)))
        return TXE_OK;
    txe_graph_add_edge(&slam->graph, edge);
    slam->loops++;
    /* Ties between every two visits of a place would make the graph dense. */
    slam->partner_count -= is_within(edge.measured, 1.0, 40);
    return is_within(error, 0.1, 1.5) ? TXE_OK : correct(slam, is_large);
}

txe_status txe_slam_close_loop(txe_slam *slam) {
    int newest = slam->graph.pose_count - 1, last_old = newest - TXE_RECENT_KEYS - SURROUNDING_KEYS;
    TXE_TRY(txe_buffer_reserve(&slam->partners, (slam->partner_count + 1) * sizeof newest,
                               txe_error_of(slam->ctx)));
    ((int *)slam->partners.data)[slam->partner_count++] = newest;
    measure_ways(slam);
    int partner = choose_partner(slam, last_old);
    if (partner < 0)
        return TXE_OK;
    const txe_pose *poses = txe_graph_poses(&slam->graph);
    txe_pose here = poses[newest];
    const txe_surfels *surfels = &slam->surroundings.surfels;
    TXE_TRY(
        txe_slam_gather(&slam->surroundings, slam, here, newest - SURROUNDING_KEYS + 1, newest));
    if (surfels->count < LEAST_SURFELS)
        return TXE_OK;
    TXE_TRY(txe_slam_gather(&slam->old.patch, slam, poses[partner], partner - NEIGHBOUR_KEYS,
                            txe_min(partner + NEIGHBOUR_KEYS, last_old)));
    TXE_TRY(txe_matcher_prepare(&slam->old));

    double way = way_to(slam, partner);
    txe_window window = {here, reach_after(way), fmin(0.06 + ANGLE_DRIFT * way, 0.5)};
    txe_match match;
    TXE_TRY(txe_matcher_search(&match, &slam->old, surfels, window));
    if (match.score < LEAST_OVERLAP)
        return TXE_OK;
    bool stands_out = match.rival < MOST_RIVALRY * match.score;
    txe_prior prior = {here, window.reach / 2, window.angle};
    txe_alignment found = txe_patch_align(&slam->old.patch, surfels, match.pose, prior);
    if (found.overlap < LEAST_OVERLAP)
        return TXE_OK;
    txe_edge edge = {partner, newest, txe_pose_between(poses[partner], found.pose),
                     .doubtful = true};
    txe_mat3_add(&edge.information, LOOP_TRUST, found.information);
    return consider(slam, edge, stands_out);
}
