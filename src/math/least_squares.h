/* A least-squares fit by a few of a matrix's columns, which join and leave one at a time. It keeps
 * the inverse of their Gram matrix, so each change costs the square of their count. */
#ifndef TXE_LEAST_SQUARES_H
#define TXE_LEAST_SQUARES_H

#include "base/error.h"

typedef struct {
    int rows, capacity, count;
    const float *target;
    int *names;           /* What the caller calls each member. */
    double *coefficients; /* Of each member. */
    double *residual;     /* As of the last txe_fit_residual(). */
    double *members, *inverse, *overlaps, *direction;
} txe_fit;

/* Borrows `target`. Free the fit even after a failure. */
txe_status txe_fit_start(txe_fit *fit, const float *target, int rows, int capacity,
                         txe_error *error);
void txe_fit_free(txe_fit *fit);

/* Adds a column whose entries lie `step` apart, times `scale` to a length of 1. False, with no
 * change, if the members already span it. There must be room. */
bool txe_fit_add(txe_fit *fit, int name, const float *column, size_t step, double scale);

/* Removes the member that is missed least, and gives the rise in the residual's sum of squares. */
double txe_fit_drop_weakest(txe_fit *fit);

/* Brings `residual` up to date, and gives its sum of squares. */
double txe_fit_residual(txe_fit *fit);

#endif
