#include "nav/particles.h"

#include <limits.h>
#include <string.h>

constexpr float CLUSTER_METRES = 1.0F;
constexpr float CLUSTER_RADIANS = 0.5F;
constexpr double NEGLIGIBLE = 1e-9;

static float wrapped(float angle) {
    return fabsf(angle) > (float)M_PI ? (float)txe_wrap_angle(angle) : angle;
}

/* The sum of four even draws is normal enough for noise, and needs no logarithm. */
static float noise(txe_random *random, double deviation) {
    uint64_t bits = txe_random_bits(random);
    int sum = (int)((bits & 0xffff) + (bits >> 16 & 0xffff) + (bits >> 32 & 0xffff) + (bits >> 48));
    return (float)((sum - 2 * 0xffff) * deviation * (sqrt(3) / 0x10000));
}

txe_particle txe_particle_near(txe_filter *filter, txe_particle centre, txe_spread spread) {
    centre.x += noise(&filter->random, spread.position);
    centre.y += noise(&filter->random, spread.position);
    centre.yaw = wrapped(centre.yaw + noise(&filter->random, spread.angle));
    return centre;
}

void txe_cloud_move(txe_cloud *cloud, txe_filter *filter, txe_pose motion, txe_spread spread) {
    float ahead = (float)motion.x, left = (float)motion.y, turn = (float)motion.yaw;
    for (int i = 0; i < filter->count; i++) {
        txe_particle p = cloud->particles[i];
        float c = cosf(p.yaw), s = sinf(p.yaw);
        p = (txe_particle){p.x + c * ahead - s * left, p.y + s * ahead + c * left, p.yaw + turn};
        /* Some particles stray further, for the times that a wheel slips. */
        double boldness = i % 8 ? 1 : 2.5;
        cloud->particles[i] = txe_particle_near(
            filter, p, (txe_spread){boldness * spread.position, boldness * spread.angle});
    }
}

static void offset_of(double *out, txe_particle p, txe_pose from) {
    out[0] = p.x - from.x;
    out[1] = p.y - from.y;
    out[2] = wrapped(p.yaw - (float)from.yaw);
}

/* The mean of those around the best, since one between two rooms would be in neither. */
static txe_pose mean_around(txe_particle best, const txe_particle *particles, const double *weights,
                            int count) {
    txe_pose centre = {best.x, best.y, best.yaw};
    double sum[3] = {}, total = 0, off[3];
    for (int i = 0; i < count; i++) {
        offset_of(off, particles[i], centre);
        if (fabs(off[0]) > CLUSTER_METRES || fabs(off[1]) > CLUSTER_METRES ||
            fabs(off[2]) > CLUSTER_RADIANS)
            continue;
        for (int j = 0; j < 3; j++)
            sum[j] += weights[i] * off[j];
        total += weights[i];
    }
    return (txe_pose){centre.x + sum[0] / total, centre.y + sum[1] / total,
                      txe_wrap_angle(centre.yaw + sum[2] / total)};
}

/* Of all particles, so that doubt between two places shows. The map's cells set its floor. */
static void find_covariance(txe_estimate *estimate, const txe_filter *filter,
                            const txe_particle *particles, int count, double total) {
    double *covariance = estimate->covariance, off[3];
    covariance[0] = covariance[4] = pow(filter->likelihood.resolution, 2) / 12;
    covariance[8] = covariance[0] / 25; /* As seen from five metres. */
    for (int i = 0; i < count; i++) {
        double share = filter->weights[i] / total;
        if (share < NEGLIGIBLE)
            continue;
        offset_of(off, particles[i], estimate->pose);
        for (int j = 0; j < 9; j++)
            covariance[j] += share * (off[j / 3] * off[j % 3]);
    }
}

/* Systematic resampling: one draw, and even steps through the weights from there. */
static void resample(txe_cloud *cloud, txe_filter *filter, const txe_particle *candidates,
                     int count, double total) {
    double step = total / filter->count, ahead = step * txe_random_uniform(&filter->random);
    for (int i = 0, from = 0; i < filter->count; i++) {
        while (from < count - 1 && ahead >= filter->weights[from])
            ahead -= filter->weights[from++];
        filter->spare[i] = candidates[from];
        ahead += step;
    }
    memcpy(cloud->particles, filter->spare, filter->count * sizeof *filter->spare);
}

txe_status txe_cloud_select(txe_cloud *cloud, txe_filter *filter, const txe_particle *candidates,
                            int count) {
    const txe_verdict *verdicts;
    TXE_TRY(txe_likelihood_weigh(&verdicts, &filter->likelihood, candidates, count, false));
    int best = 0, least = INT_MAX;
    for (int i = 0; i < count; i++) {
        if (txe_verdict_cost(verdicts[i]) < least) {
            least = txe_verdict_cost(verdicts[i]);
            best = i;
        }
    }
    float sharpness = (float)txe_likelihood_sharpness(&filter->likelihood);
    double total = 0;
    for (int i = 0; i < count; i++)
        total += filter->weights[i] =
            expf(sharpness * (float)(least - txe_verdict_cost(verdicts[i])));

    int on_walls = filter->likelihood.readings ? verdicts[best].points_on_walls : 0;
    cloud->estimate =
        (txe_estimate){mean_around(candidates[best], candidates, filter->weights, count),
                       .fit = (double)on_walls / TXE_WEIGHED_POINTS};
    find_covariance(&cloud->estimate, filter, candidates, count, total);
    resample(cloud, filter, candidates, count, total);
    cloud->is_alive = true;
    return TXE_OK;
}
