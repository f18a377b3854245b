#include "math/least_squares.h"

#include <stdlib.h>
#include <string.h>

/* The square of the least distance from a unit column to the members' span. */
constexpr double LEAST_NOVELTY = 1e-7;

txe_status txe_fit_start(txe_fit *fit, const float *target, int rows, int capacity,
                         txe_error *error) {
    size_t most = capacity;
    *fit = (txe_fit){.rows = rows, .capacity = capacity, .target = target};
    fit->names = calloc(most, sizeof *fit->names);
    fit->coefficients = calloc(most * (3 + most + rows) + rows, sizeof(double));
    if (!fit->names || !fit->coefficients)
        return txe_error_memory(error);
    fit->overlaps = fit->coefficients + most;
    fit->direction = fit->overlaps + most;
    fit->inverse = fit->direction + most;
    fit->members = fit->inverse + most * most;
    fit->residual = fit->members + most * rows;
    return TXE_OK;
}

void txe_fit_free(txe_fit *fit) {
    free(fit->names);
    free(fit->coefficients);
}

/* These two go four at a time, which compilers turn into vector instructions. */
static double dot(const double *a, const double *b, int count) {
    double sums[4] = {};
    int i = 0;
    for (; i + 4 <= count; i += 4)
        for (int lane = 0; lane < 4; lane++)
            sums[lane] += a[i + lane] * b[i + lane];
    for (; i < count; i++)
        sums[0] += a[i] * b[i];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

static void add_multiple(double *restrict sum, double factor, const double *restrict term,
                         int count) {
    int i = 0;
    for (; i + 4 <= count; i += 4)
        for (int lane = 0; lane < 4; lane++)
            sum[i + lane] += factor * term[i + lane];
    for (; i < count; i++)
        sum[i] += factor * term[i];
}

static double *member(const txe_fit *fit, int index) {
    return fit->members + (size_t)index * fit->rows;
}

static double *inverse_row(const txe_fit *fit, int index) {
    return fit->inverse + (size_t)index * fit->capacity;
}

/* Both a join and a leave change the fit along one direction. */
static void update(txe_fit *fit, double coefficient_factor, double inverse_factor) {
    const double *direction = fit->direction;
    add_multiple(fit->coefficients, coefficient_factor, direction, fit->count);
    for (int i = 0; i < fit->count; i++)
        add_multiple(inverse_row(fit, i), inverse_factor * direction[i], direction, fit->count);
}

bool txe_fit_add(txe_fit *fit, int name, const float *column, size_t step, double scale) {
    int count = fit->count;
    double *unit = member(fit, count), on_target = 0;
    for (int i = 0; i < fit->rows; i++) {
        unit[i] = column[i * step] * scale;
        on_target += unit[i] * fit->target[i];
    }
    for (int i = 0; i < count; i++)
        fit->overlaps[i] = dot(member(fit, i), unit, fit->rows);
    for (int i = 0; i < count; i++)
        fit->direction[i] = dot(inverse_row(fit, i), fit->overlaps, count);
    double novelty = dot(unit, unit, fit->rows) - dot(fit->overlaps, fit->direction, count);
    if (!(novelty > LEAST_NOVELTY))
        return false;

    double coefficient = (on_target - dot(fit->overlaps, fit->coefficients, count)) / novelty;
    for (int i = 0; i <= count; i++)
        inverse_row(fit, count)[i] = inverse_row(fit, i)[count] = 0;
    fit->names[count] = name;
    fit->coefficients[count] = 0;
    fit->direction[count] = -1;
    fit->count++;
    update(fit, -coefficient, 1 / novelty);
    return true;
}

static double worth(const txe_fit *fit, int index) {
    return fit->coefficients[index] * fit->coefficients[index] / inverse_row(fit, index)[index];
}

double txe_fit_drop_weakest(txe_fit *fit) {
    int weakest = 0;
    for (int i = 1; i < fit->count; i++)
        if (worth(fit, i) < worth(fit, weakest))
            weakest = i;
    double rise = worth(fit, weakest), pivot = inverse_row(fit, weakest)[weakest];
    memcpy(fit->direction, inverse_row(fit, weakest), fit->count * sizeof(double));
    update(fit, -fit->coefficients[weakest] / pivot, -1 / pivot);

    int last = --fit->count;
    fit->names[weakest] = fit->names[last];
    fit->coefficients[weakest] = fit->coefficients[last];
    memmove(member(fit, weakest), member(fit, last), fit->rows * sizeof(double));
    memmove(inverse_row(fit, weakest), inverse_row(fit, last), (last + 1) * sizeof(double));
    for (int i = 0; i < last; i++)
        inverse_row(fit, i)[weakest] = inverse_row(fit, i)[last];
    return rise;
}

double txe_fit_residual(txe_fit *fit) {
    for (int i = 0; i < fit->rows; i++)
        fit->residual[i] = fit->target[i];
    for (int i = 0; i < fit->count; i++)
        add_multiple(fit->residual, -fit->coefficients[i], member(fit, i), fit->rows);
    return dot(fit->residual, fit->residual, fit->rows);
}
