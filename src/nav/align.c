/* Iterated closest points, with distances measured across the surface. */
#include "nav/surface.h"

enum {
    SEARCH_CELLS = 3,
    MOST_ITERATIONS = 20
};

/* Metres. */
/* Above a laser's noise, since neighbours share their errors. */
constexpr double SURFEL_DEVIATION = 0.06;
constexpr double HALF_WEIGHT_DISTANCE = 0.05;
constexpr double OVERLAP_DISTANCE = 0.08;
constexpr double SETTLED = 3e-4;

constexpr double LOOSE_WEIGHT = 0.25; /* Of a surfel that is not flat. */

typedef struct {
    txe_mat3 hessian;
    txe_vec3 gradient;
    int overlapping;
} equations;

static double dot(txe_point a, txe_point b) {
    return a.x * b.x + a.y * b.y;
}

static const txe_surfel *nearest(const txe_patch *patch, txe_surfel surfel) {
    int cell = txe_patch_cell(surfel.at);
    if (cell < 0)
        return nullptr;
    const txe_surfel *best = nullptr;
    double least = pow(SEARCH_CELLS * TXE_PATCH_CELL, 2);
    for (int row = -SEARCH_CELLS; row <= SEARCH_CELLS; row++) {
        const int *cells = patch->cells + (cell + row * TXE_PATCH_SIDE);
        for (int column = -SEARCH_CELLS; column <= SEARCH_CELLS; column++) {
            if (!cells[column])
                continue;
            const txe_surfel *other = txe_surfels_of(&patch->surfels) + cells[column] - 1;
            txe_point gap = {surfel.at.x - other->at.x, surfel.at.y - other->at.y};
            bool disagree = surfel.flat && other->flat && dot(surfel.normal, other->normal) < 0.5;
            if (!disagree && dot(gap, gap) < least) {
                least = dot(gap, gap);
                best = other;
            }
        }
    }
    return best;
}

/* `arm` leads from the robot to the surfel, and `gap` from the surface to it. */
static void add_distance(equations *sum, txe_point arm, txe_point gap, txe_point across,
                         double weight) {
    txe_vec3 slope = {{across.x, across.y, arm.x * across.y - arm.y * across.x}};
    txe_vec3_add(&sum->gradient, weight * dot(gap, across), slope);
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            sum->hessian.at[i][j] += weight * slope.at[i] * slope.at[j];
}

static void add_surfel(equations *sum, const txe_patch *patch, txe_surfel surfel, txe_pose pose) {
    const txe_surfel *other = nearest(patch, surfel);
    if (!other)
        return;
    txe_point arm = {surfel.at.x - pose.x, surfel.at.y - pose.y};
    txe_point gap = {surfel.at.x - other->at.x, surfel.at.y - other->at.y};
    txe_point across = other->flat ? other->normal : surfel.normal;
    bool flat = other->flat || surfel.flat;
    double squared = flat ? pow(dot(gap, across), 2) : dot(gap, gap);
    double weight = 1 / (1 + squared / pow(HALF_WEIGHT_DISTANCE, 2)) / pow(SURFEL_DEVIATION, 2);
    sum->overlapping += squared < pow(OVERLAP_DISTANCE, 2);
    add_distance(sum, arm, gap, across, flat ? weight : weight * LOOSE_WEIGHT);
    if (!flat)
        add_distance(sum, arm, gap, (txe_point){-across.y, across.x}, weight * LOOSE_WEIGHT);
}

static txe_vec3 solve(equations sum, txe_pose pose, txe_prior prior) {
    txe_mat3 belief = txe_mat3_information(prior.position_deviation, prior.angle_deviation);
    txe_vec3 off = {
        {pose.x - prior.pose.x, pose.y - prior.pose.y, txe_wrap_angle(pose.yaw - prior.pose.yaw)}};
    txe_mat3_add(&sum.hessian, 1, belief);
    txe_vec3_add(&sum.gradient, 1, txe_mat3_apply(belief, off));
    return txe_mat3_apply(txe_mat3_inverse(sum.hessian), sum.gradient);
}

txe_alignment txe_patch_align(const txe_patch *patch, const txe_surfels *surfels, txe_pose start,
                              txe_prior prior) {
    txe_pose pose = txe_pose_between(patch->centre, start);
    prior.pose = txe_pose_between(patch->centre, prior.pose);
    equations sum = {};
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        txe_frame frame = txe_frame_of(pose);
        sum = (equations){};
        for (int i = 0; i < surfels->count; i++)
            add_surfel(&sum, patch, txe_surfel_moved(frame, txe_surfels_of(surfels)[i]), pose);
        txe_vec3 step = solve(sum, pose, prior);
        pose = (txe_pose){pose.x - step.at[0], pose.y - step.at[1], pose.yaw - step.at[2]};
        if (txe_vec3_dot(step, step) < SETTLED * SETTLED)
            break;
    }
    double c = cos(pose.yaw), s = sin(pose.yaw);
    txe_mat3 turn = {{{c, -s, 0}, {s, c, 0}, {0, 0, 1}}};
    return (txe_alignment){
        txe_pose_compose(patch->centre, pose),
        txe_mat3_product(txe_mat3_transposed(turn), txe_mat3_product(sum.hessian, turn)),
        (double)sum.overlapping / txe_max(surfels->count, 1),
    };
}
