/* Forward-backward pursuit. In each round the GPU correlates every column with the residual, the
 * best few join the fit, and three quarters as many leave it, so that an early mistake does not
 * stay. */
#include <texeleye/sensing.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <texeleye/matrix.h>

#include "core/context.h"
#include "math/least_squares.h"

enum {
    BLOCK = TXE_MATRIX_MAX_SIDE, /* Columns in one matrix on the GPU. */
    MAX_BLOCKS = TXE_SPARSE_MAX_COLUMNS / BLOCK,
    ROWS_PER_NEWCOMER = 8,
};

/* A misfit below this is the rounding of floats. */
constexpr double EXACT_MISFIT = 1e-6;

/* The best of n columns explains about 2 ln n times the variance of pure noise. */
constexpr double SIGNIFICANCE = 3.0;

typedef struct {
    txe_context *ctx;
    const float *matrix;
    int rows, columns;
    double *scales, *correlations; /* Of each column. Its scale gives it a length of 1. */
    float *units;                  /* One block, with columns of length 1. */
    txe_matrix *blocks[MAX_BLOCKS], *residual, *product;
    txe_fit fit;
    double energy; /* The measurements' sum of squares. */
} pursuit;

static txe_status measure_columns(pursuit *job) {
    for (int i = 0; i < job->rows; i++) {
        const float *row = job->matrix + (size_t)i * job->columns;
        for (int j = 0; j < job->columns; j++)
            job->scales[j] += (double)row[j] * row[j];
    }
    for (int j = 0; j < job->columns; j++) {
        if (!isfinite(job->scales[j]))
            return txe_fail(job->ctx, TXE_ERR_ARGUMENT,
                            "recover: column %d of the matrix has a NaN or an infinity", j);
        job->scales[j] = job->scales[j] > 0 ? 1 / sqrt(job->scales[j]) : 1;
    }
    return TXE_OK;
}

static txe_status upload_columns(pursuit *job) {
    for (int first = 0; first < job->columns; first += BLOCK) {
        int width = txe_min(BLOCK, job->columns - first);
        for (size_t i = 0; i < (size_t)job->rows; i++)
            for (int j = 0; j < width; j++)
                job->units[i * width + j] =
                    (float)(job->matrix[i * job->columns + first + j] * job->scales[first + j]);
        txe_matrix *block = job->blocks[first / BLOCK] = txe_matrix_create(job->ctx);
        txe_matrix_view view = txe_matrix_view_of(job->units, TXE_ELEMENT_FLOAT, job->rows, width);
        TXE_TRY(txe_matrix_upload(block, &view));
    }
    return TXE_OK;
}

static txe_status correlate(pursuit *job, double squares) {
    /* With a length of 1 it is within a matrix's range, whatever the measurements' unit. */
    for (int i = 0; i < job->rows; i++)
        job->fit.residual[i] /= sqrt(squares);
    txe_matrix_view view = txe_matrix_view_of(job->fit.residual, TXE_ELEMENT_DOUBLE, 1, job->rows);
    TXE_TRY(txe_matrix_upload(job->residual, &view));
    for (int first = 0; first < job->columns; first += BLOCK) {
        const txe_matrix *block = job->blocks[first / BLOCK];
        view = txe_matrix_view_of(job->correlations + first, TXE_ELEMENT_DOUBLE, 1,
                                  txe_matrix_columns(block));
        TXE_TRY(txe_matrix_multiply(job->product, job->residual, block));
        TXE_TRY(txe_matrix_download(&view, job->product));
    }
    return TXE_OK;
}

static int best_column(const pursuit *job) {
    int best = 0;
    double most = 0;
    for (int j = 0; j < job->columns; j++) {
        if (__builtin_expect(fabs(job->correlations[j]) > most, 0)) {
            most = fabs(job->correlations[j]);
            best = j;
        }
    }
    return best;
}

/* Gives the number that joined. */
static int admit_best(pursuit *job) {
    txe_fit *fit = &job->fit;
    int joined = 0;
    for (int left = txe_divide_up(job->rows, ROWS_PER_NEWCOMER);
         left > 0 && fit->count < fit->capacity; left--) {
        int best = best_column(job);
        job->correlations[best] = 0;
        joined += txe_fit_add(fit, best, job->matrix + best, job->columns, job->scales[best]);
    }
    return joined;
}

static bool is_exact(const pursuit *job, double squares) {
    return squares <= EXACT_MISFIT * EXACT_MISFIT * job->energy;
}

/* Until the fit is exact or full. */
static txe_status grow(pursuit *job) {
    txe_fit *fit = &job->fit;
    for (int joined = 0; !is_exact(job, txe_fit_residual(fit)) && fit->count < fit->capacity;) {
        for (int i = 0; i < 3 * joined / 4; i++)
            txe_fit_drop_weakest(fit);
        TXE_TRY(correlate(job, txe_fit_residual(fit)));
        joined = admit_best(job);
        if (joined == 0)
            break;
    }
    return TXE_OK;
}

/* Empties the fit, and keeps the best vector on the way: the smallest that is exact, or else the
 * one that is likeliest once each entry has paid for being picked. Gives its sum of squares. */
static double prune(float *vector, pursuit *job) {
    txe_fit *fit = &job->fit;
    double squares = txe_fit_residual(fit), best_squares = squares;
    double refund = 0, best_cost = INFINITY;
    for (;;) {
        double cost = is_exact(job, squares) ? -INFINITY : log(squares) - refund;
        if (cost <= best_cost) {
            best_cost = cost;
            best_squares = squares;
            memset(vector, 0, job->columns * sizeof *vector);
            for (int i = 0; i < fit->count; i++)
                vector[fit->names[i]] = (float)(fit->coefficients[i] * job->scales[fit->names[i]]);
        }
        if (fit->count == 0)
            return best_squares;
        squares += txe_fit_drop_weakest(fit);
        refund += SIGNIFICANCE * log(job->columns) / (job->rows - fit->count);
    }
}

static txe_status search(pursuit *job, const float *measurements) {
    /* Any `rows` columns would fit, so with more columns than that a fit must be well short of it.
     */
    int capacity = job->columns <= job->rows ? job->columns : txe_divide_up(3 * job->rows, 5);
    TXE_TRY(txe_fit_start(&job->fit, measurements, job->rows, capacity, txe_error_of(job->ctx)));
    job->energy = txe_fit_residual(&job->fit);
    if (!isfinite(job->energy))
        return txe_fail(job->ctx, TXE_ERR_ARGUMENT,
                        "recover: the measurements have a NaN or an infinity");
    job->scales = calloc(job->columns, sizeof *job->scales);
    job->correlations = calloc(job->columns, sizeof *job->correlations);
    job->units = malloc((size_t)job->rows * txe_min(job->columns, BLOCK) * sizeof *job->units);
    job->residual = txe_matrix_create(job->ctx);
    job->product = txe_matrix_create(job->ctx);
    if (!job->scales || !job->correlations || !job->units || !job->residual || !job->product)
        return txe_fail_memory(job->ctx);
    TXE_TRY(measure_columns(job));
    TXE_TRY(upload_columns(job));
    return grow(job);
}

txe_status txe_recover_sparse(float *vector, double *misfit, txe_context *ctx, const float *matrix,
                              int rows, int columns, const float *measurements) {
    if (!ctx)
        return TXE_ERR_ARGUMENT;
    if (!vector || !matrix || !measurements)
        return txe_fail(ctx, TXE_ERR_ARGUMENT,
                        "recover: the vector, the matrix or the measurements are NULL");
    if (rows < 1 || columns < 1 || rows > TXE_SPARSE_MAX_ROWS || columns > TXE_SPARSE_MAX_COLUMNS)
        return txe_fail(ctx, rows < 1 || columns < 1 ? TXE_ERR_ARGUMENT : TXE_ERR_LIMIT,
                        "recover: the matrix has %d rows and %d columns, and may have 1 to %d and "
                        "1 to %d",
                        rows, columns, TXE_SPARSE_MAX_ROWS, TXE_SPARSE_MAX_COLUMNS);
    pursuit job = {.ctx = ctx, .matrix = matrix, .rows = rows, .columns = columns};
    txe_status status = search(&job, measurements);
    if (status == TXE_OK) {
        double squares = prune(vector, &job);
        if (misfit)
            *misfit = job.energy > 0 ? sqrt(squares / job.energy) : 0;
    }
    txe_fit_free(&job.fit);
    for (int i = 0; i < MAX_BLOCKS; i++)
        txe_matrix_destroy(job.blocks[i]);
    txe_matrix_destroy(job.residual);
    txe_matrix_destroy(job.product);
    free(job.scales);
    free(job.correlations);
    free(job.units);
    return status;
}
