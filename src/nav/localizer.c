/* One cloud of particles follows the robot. While scans fit it badly, a search of the whole map
 * starts a challenger, which takes over only by fitting better for several scans. Particles thrown
 * straight into the one cloud would make it jump whenever people block the view. */
#include <stdlib.h>
#include <string.h>

#include "core/context.h"
#include "nav/matrix3.h"
#include "nav/particles.h"

enum {
    LEAST_READINGS = 8 /* To judge a place by. */
};

/* Time is counted in scans that show something new: see novelty(). */
/* After a search, until which the cloud is challenged more readily. */
constexpr double PROBATION = 25.0;
constexpr double SEARCH_PAUSE = 2.0;
constexpr double LONGEST_CHALLENGE = 12.0;

/* A fit that falls by this much from one scan to the next suggests that the robot was carried. */
constexpr double SUDDEN_FALL = 0.25;

typedef struct {
    double poor_fit;  /* Below this, a search begins. */
    double margin;    /* By how much the challenger must fit better to gain on the cloud. */
    double most_gain; /* In one scan. */
    double lead;      /* The sum of such gains with which it wins. */
} rules;

static const rules trusted = {0.72, 0.15, 1.0, 1.0}, on_probation = {0.95, 0.0, 0.08, 0.2};

struct txe_localizer {
    txe_context *ctx;
    txe_localizer_opts opts;
    txe_pose origin;
    txe_filter filter;
    txe_cloud cloud, challenger;
    txe_pose odometry;
    bool has_odometry;
    double probation_left, since_search, lead;
    double last_fit, fit_to_beat; /* The second is that before a sudden fall, less a little. */
};

txe_localizer_opts txe_localizer_defaults(void) {
    return (txe_localizer_opts){
        .particles = 4096, .range_noise = 0.08, .motion_noise = 0.08, .seed = 1};
}

static txe_status allocate(txe_localizer *localizer, const txe_grid *grid) {
    txe_filter *filter = &localizer->filter;
    int cells = grid->width * grid->height, free_count = 0;
    for (int i = 0; i < cells; i++)
        free_count += txe_cell_is_free(grid->cells[i]);
    if (free_count == 0)
        return txe_fail(localizer->ctx, TXE_ERR_ARGUMENT, "the map has no free cell for the robot");
    filter->free_cells = malloc(free_count * sizeof *filter->free_cells);
    filter->spare = malloc(TXE_MOST_PARTICLES * sizeof *filter->spare);
    filter->weights = malloc(TXE_MOST_PARTICLES * sizeof *filter->weights);
    localizer->cloud.particles = malloc(filter->count * sizeof(txe_particle));
    localizer->challenger.particles = malloc(filter->count * sizeof(txe_particle));
    if (!filter->free_cells || !filter->spare || !filter->weights || !localizer->cloud.particles ||
        !localizer->challenger.particles)
        return txe_fail_memory(localizer->ctx);
    for (int i = 0; i < cells; i++)
        if (txe_cell_is_free(grid->cells[i]))
            filter->free_cells[filter->free_count++] = i;
    return TXE_OK;
}

txe_status txe_localizer_create(txe_localizer **out, txe_context *ctx, const txe_grid *grid,
                                const txe_localizer_opts *opts) {
    if (!out || !ctx)
        return TXE_ERR_ARGUMENT;
    txe_localizer_opts chosen = opts ? *opts : txe_localizer_defaults();
    txe_error *error = txe_error_of(ctx);
    *out = nullptr;
    TXE_TRY(txe_check_grid(grid, error));
    TXE_TRY(txe_check_between(chosen.particles, TXE_LEAST_PARTICLES, TXE_MOST_PARTICLES,
                              "particles", error));
    TXE_TRY(txe_check_between(chosen.range_noise, 0.001, 10, "range_noise", error));
    TXE_TRY(txe_check_between(chosen.motion_noise, 0, 10, "motion_noise", error));
    txe_localizer *localizer = malloc(sizeof *localizer);
    if (!localizer)
        return txe_fail_memory(ctx);
    *localizer = (txe_localizer){
        ctx, chosen, grid->origin,
        .filter = {.random = {chosen.seed}, .count = chosen.particles, .width = grid->width}};
    txe_status status =
        txe_likelihood_init(&localizer->filter.likelihood, ctx, grid, chosen.range_noise);
    if (status == TXE_OK)
        status = allocate(localizer, grid);
    if (status == TXE_OK)
        *out = localizer;
    else
        txe_localizer_destroy(localizer);
    return status;
}

void txe_localizer_destroy(txe_localizer *localizer) {
    if (!localizer)
        return;
    txe_likelihood_free(&localizer->filter.likelihood);
    free(localizer->filter.free_cells);
    free(localizer->filter.spare);
    free(localizer->filter.weights);
    free(localizer->cloud.particles);
    free(localizer->challenger.particles);
    free(localizer);
}

txe_status txe_localizer_start(txe_localizer *localizer, const txe_pose *pose) {
    if (!localizer)
        return TXE_ERR_ARGUMENT;
    txe_filter *filter = &localizer->filter;
    if (pose) {
        TXE_TRY(txe_check_pose(*pose, "the start", txe_error_of(localizer->ctx)));
        txe_pose local = txe_pose_between(localizer->origin, *pose);
        txe_shape field = filter->likelihood.field.shape;
        double cell = filter->likelihood.resolution, margins = 2 * TXE_FIELD_MARGIN;
        if (local.x < 0 || local.y < 0 || local.x / cell > field.width - margins ||
            local.y / cell > field.height - margins)
            return txe_fail(localizer->ctx, TXE_ERR_ARGUMENT, "the start, (%g, %g), is off the map",
                            pose->x, pose->y);
        txe_particle centre = {(float)local.x, (float)local.y, (float)local.yaw};
        for (int i = 0; i < filter->count; i++)
            localizer->cloud.particles[i] =
                txe_particle_near(filter, centre, (txe_spread){0.2, 0.1});
    }
    localizer->cloud.is_alive = pose != nullptr;
    localizer->challenger.is_alive = localizer->has_odometry = false;
    localizer->probation_left = localizer->last_fit = localizer->fit_to_beat = 0;
    localizer->since_search = SEARCH_PAUSE;
    return TXE_OK;
}

/* A scan from where the last was taken tells little more. */
static double novelty(txe_pose motion) {
    return fmin(1, 0.1 + (txe_pose_length(motion) + fabs(motion.yaw)) / 0.3);
}

static txe_status follow(txe_localizer *localizer, txe_cloud *cloud, txe_pose motion) {
    double moved = txe_pose_length(motion), turned = fabs(motion.yaw);
    double noise = localizer->opts.motion_noise;
    txe_spread spread = {0.015 + noise * (moved + turned), 0.01 + noise * (0.7 * moved + turned)};
    txe_cloud_move(cloud, &localizer->filter, motion, spread);
    return txe_cloud_select(cloud, &localizer->filter, cloud->particles, localizer->filter.count);
}

static void judge_challenger(txe_localizer *localizer, rules by, double time) {
    txe_cloud cloud = localizer->cloud, challenger = localizer->challenger;
    txe_pose apart = txe_pose_between(cloud.estimate.pose, challenger.estimate.pose);
    double gain = challenger.estimate.fit - cloud.estimate.fit - by.margin;
    bool convincing = challenger.estimate.fit > fmax(trusted.poor_fit, localizer->fit_to_beat);
    localizer->lead += time * fmin(gain, convincing ? by.most_gain : 0);
    if (localizer->lead > by.lead) {
        localizer->cloud = challenger;
        localizer->cloud.estimate.jumped = true;
        localizer->challenger = cloud;
        localizer->probation_left = PROBATION;
    }
    bool same_place = txe_pose_length(apart) < 0.15 && fabs(apart.yaw) < 0.05;
    localizer->challenger.is_alive = !localizer->cloud.estimate.jumped && !same_place &&
                                     localizer->lead >= 0 &&
                                     localizer->since_search < LONGEST_CHALLENGE;
}

/* A robot that was carried soon finds a place that fits fairly well, if rooms look alike. */
static void watch_fit(txe_localizer *localizer) {
    double fit = localizer->cloud.estimate.fit;
    if (localizer->probation_left <= 0)
        localizer->fit_to_beat = 0;
    if (fit < localizer->last_fit - SUDDEN_FALL) {
        localizer->probation_left = PROBATION;
        localizer->fit_to_beat = localizer->last_fit - 0.08;
    }
    localizer->last_fit = fit;
}

static txe_status challenge(txe_localizer *localizer, txe_pose motion) {
    if (localizer->filter.likelihood.readings < LEAST_READINGS)
        return localizer->challenger.is_alive ? follow(localizer, &localizer->challenger, motion)
                                              : TXE_OK;
    watch_fit(localizer);
    rules by = localizer->probation_left > 0 ? on_probation : trusted;
    localizer->probation_left -= novelty(motion);
    localizer->since_search += novelty(motion);
    if (localizer->challenger.is_alive) {
        TXE_TRY(follow(localizer, &localizer->challenger, motion));
        judge_challenger(localizer, by, novelty(motion));
    } else if (localizer->cloud.estimate.fit < by.poor_fit &&
               localizer->since_search >= SEARCH_PAUSE) {
        localizer->since_search = localizer->lead = 0;
        TXE_TRY(txe_cloud_search(&localizer->challenger, &localizer->filter));
    }
    return TXE_OK;
}

static txe_estimate in_world(txe_estimate estimate, txe_pose origin) {
    double c = cos(origin.yaw), s = sin(origin.yaw);
    txe_mat3 turn = {{{c, -s, 0}, {s, c, 0}, {0, 0, 1}}}, covariance;
    memcpy(covariance.at, estimate.covariance, sizeof covariance.at);
    covariance = txe_mat3_product(turn, txe_mat3_product(covariance, txe_mat3_transposed(turn)));
    memcpy(estimate.covariance, covariance.at, sizeof covariance.at);
    estimate.pose = txe_pose_compose(origin, estimate.pose);
    return estimate;
}

txe_status txe_localizer_update(txe_estimate *out, txe_localizer *localizer, const txe_scan *scan,
                                txe_pose odometry) {
    if (!out || !localizer)
        return TXE_ERR_ARGUMENT;
    TXE_TRY(txe_check_scan(scan, txe_error_of(localizer->ctx)));
    TXE_TRY(txe_check_pose(odometry, "the odometry", txe_error_of(localizer->ctx)));
    txe_pose motion =
        txe_pose_between(localizer->has_odometry ? localizer->odometry : odometry, odometry);
    localizer->odometry = odometry;
    localizer->has_odometry = true;
    txe_likelihood_take_scan(&localizer->filter.likelihood, scan);
    if (localizer->cloud.is_alive) {
        TXE_TRY(follow(localizer, &localizer->cloud, motion));
        TXE_TRY(challenge(localizer, motion));
    } else {
        TXE_TRY(txe_cloud_search(&localizer->cloud, &localizer->filter));
        localizer->cloud.estimate.jumped = true;
        localizer->probation_left = PROBATION;
    }
    *out = in_world(localizer->cloud.estimate, localizer->origin);
    return TXE_OK;
}
