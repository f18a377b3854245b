/* The steps of a particle filter, and the search that starts one anywhere on the map. */
#ifndef TXE_NAV_PARTICLES_H
#define TXE_NAV_PARTICLES_H

#include <texeleye/localize.h>

#include "base/random.h"
#include "nav/likelihood.h"

/* What the clouds of one localizer share. */
typedef struct {
    txe_likelihood likelihood;
    txe_random random;
    int count;           /* Of particles in a cloud. */
    txe_particle *spare; /* TXE_MOST_PARTICLES of them. */
    double *weights;     /* As many. */
    int *free_cells;
    int free_count, width;
} txe_filter;

/* One belief of where the robot is, in the grid's frame. */
typedef struct {
    txe_particle *particles;
    txe_estimate estimate;
    bool is_alive;
} txe_cloud;

typedef struct {
    double position, angle;
} txe_spread;

txe_particle txe_particle_near(txe_filter *filter, txe_particle centre, txe_spread spread);

/* Moves each particle by the motion as it sees it, plus noise. */
void txe_cloud_move(txe_cloud *cloud, txe_filter *filter, txe_pose motion, txe_spread noise);

/* Weighs the candidates against the scan, sets the cloud's estimate from them, and draws its
 * particles from them. They may be the cloud's own, but not the filter's spare ones. */
txe_status txe_cloud_select(txe_cloud *cloud, txe_filter *filter, const txe_particle *candidates,
                            int count);

/* Fills the cloud with the places on the whole map that suit the scan best. */
txe_status txe_cloud_search(txe_cloud *cloud, txe_filter *filter);

#endif
