/* Throws poses over all the free cells, and lets the best few climb, each on its own, so that
 * places which look alike all stay in the running. */
#include "nav/particles.h"

enum {
    THROWS_PER_SQUARE_METRE = 300,
    MOST_BATCHES = 8,
    CLIMBERS = 512,
    TRIES = 24, /* For each climber in each round. */
    ROUNDS = 5,
    BROAD_ROUNDS = 2,
};

/* A heap with the worst on top. */
typedef struct {
    txe_particle particles[CLIMBERS];
    int costs[CLIMBERS];
} shortlist;

static void replace_worst(shortlist *list, txe_particle particle, int cost) {
    int at = 0;
    for (int child = 1; child < CLIMBERS; child = 2 * at + 1) {
        child += child + 1 < CLIMBERS && list->costs[child + 1] > list->costs[child];
        if (list->costs[child] <= cost)
            break;
        list->particles[at] = list->particles[child];
        list->costs[at] = list->costs[child];
        at = child;
    }
    list->particles[at] = particle;
    list->costs[at] = cost;
}

static txe_particle anywhere(txe_filter *filter) {
    txe_random *random = &filter->random;
    int cell = filter->free_cells[txe_random_below(random, filter->free_count)];
    int row = cell / filter->width, column = cell % filter->width;
    double x = column + txe_random_uniform(random), y = row + txe_random_uniform(random);
    double yaw = (2 * txe_random_uniform(random) - 1) * M_PI, size = filter->likelihood.resolution;
    return (txe_particle){(float)(x * size), (float)(y * size), (float)yaw};
}

static txe_status throw_poses(shortlist *list, txe_filter *filter) {
    double area = filter->free_count * pow(filter->likelihood.resolution, 2);
    int throws = (int)fmin(area * THROWS_PER_SQUARE_METRE + CLIMBERS * TRIES,
                           MOST_BATCHES * TXE_MOST_PARTICLES);
    int batches = txe_divide_up(throws, TXE_MOST_PARTICLES), count = throws / batches;
    for (int i = 0; i < CLIMBERS; i++)
        list->costs[i] = INT32_MAX;
    for (int batch = 0; batch < batches; batch++) {
        const txe_verdict *verdicts;
        for (int i = 0; i < count; i++)
            filter->spare[i] = anywhere(filter);
        TXE_TRY(txe_likelihood_weigh(&verdicts, &filter->likelihood, filter->spare, count, true));
        for (int i = 0; i < count; i++)
            if (txe_verdict_cost(verdicts[i]) < list->costs[0])
                replace_worst(list, filter->spare[i], txe_verdict_cost(verdicts[i]));
    }
    return TXE_OK;
}

static txe_status climb(txe_particle *climbers, txe_filter *filter, txe_spread spread, bool broad) {
    txe_particle *tries = filter->spare;
    for (int i = 0; i < CLIMBERS * TRIES; i++)
        tries[i] =
            txe_particle_near(filter, climbers[i / TRIES], i % TRIES ? spread : (txe_spread){});
    const txe_verdict *verdicts;
    TXE_TRY(txe_likelihood_weigh(&verdicts, &filter->likelihood, tries, CLIMBERS * TRIES, broad));
    for (int i = 0; i < CLIMBERS; i++) {
        int first = i * TRIES, best = first;
        for (int j = first + 1; j < first + TRIES; j++)
            if (txe_verdict_cost(verdicts[j]) < txe_verdict_cost(verdicts[best]))
                best = j;
        climbers[i] = tries[best];
    }
    return TXE_OK;
}

txe_status txe_cloud_search(txe_cloud *cloud, txe_filter *filter) {
    shortlist list = {};
    TXE_TRY(throw_poses(&list, filter));
    txe_spread spread = {0.2, 0.06};
    for (int round = 0; round < ROUNDS; round++) {
        TXE_TRY(climb(list.particles, filter, spread, round < BROAD_ROUNDS));
        spread = (txe_spread){0.6 * spread.position, 0.6 * spread.angle};
    }
    return txe_cloud_select(cloud, filter, list.particles, CLIMBERS);
}
