#include <math.h>

#include "tests/support/harness.h"

typedef struct {
    int rows, columns, entries;
    double noise, unit; /* The entries are between 0.2 and 2 of the unit. */
} problem;

static void check_recovery(problem p, uint64_t seed) {
    txe_random random = {seed};
    float *matrix = test_alloc(sizeof(float) * p.rows * p.columns);
    float *truth = test_alloc(sizeof(float) * p.columns),
          *found = test_alloc(sizeof(float) * p.columns);
    float *measurements = test_alloc(sizeof(float) * p.rows);
    for (int placed = 0; placed < p.entries;) {
        float *entry = &truth[txe_random_below(&random, p.columns)];
        placed += *entry == 0;
        *entry = (float)(p.unit * (placed % 2 ? -0.2 : 0.2) * (1 + txe_random_below(&random, 10)));
    }
    for (int i = 0; i < p.rows; i++) {
        double sum = p.unit * p.noise * txe_random_normal(&random);
        for (int j = 0; j < p.columns; j++) {
            matrix[i * p.columns + j] = (float)txe_random_normal(&random);
            sum += (double)matrix[i * p.columns + j] * truth[j];
        }
        measurements[i] = (float)sum;
    }
    test_trying("%d entries from %dx%d, seed %d", p.entries, p.rows, p.columns, (int)seed);
    double misfit;
    CHECK_OK(test_gpu(), txe_recover_sparse(found, &misfit, test_gpu(), matrix, p.rows, p.columns,
                                            measurements));
    CHECK(misfit <= p.noise + 1e-5);
    for (int j = 0; j < p.columns; j++)
        CHECK_THAT((found[j] != 0) == (truth[j] != 0) &&
                       fabsf(found[j] - truth[j]) <= p.unit * (p.noise + 1e-4),
                   "entry %d is %g, not %g", j, found[j], truth[j]);
}

static void forty_entries_come_from_256_measurements(void) {
    for (int round = 0; round < 12; round = test_next_round(round))
        check_recovery((problem){256, 1024, 40, .unit = 1}, round);
}

static void any_shape_unit_and_a_little_noise(void) {
    static const problem problems[] = {
        {256, 1024, 40, 0.02, 1}, {64, 2500, 5, 0, 1e-9}, {50, 20, 20, 0, 1e9},
        {1, 1, 1, 0, 1},          {30, 90, 0, 0, 1},
    };
    for (int i = 0; i < TXE_COUNT(problems); i++)
        check_recovery(problems[i], i);
}

static void wrong_arguments_are_named(void) {
    txe_context *ctx = test_gpu();
    float good[] = {1, 2}, bad[] = {1, NAN}, found[2];
    CHECK_FAILS(ctx, txe_recover_sparse(found, nullptr, ctx, bad, 1, 2, good), TXE_ERR_ARGUMENT,
                "column 1");
    CHECK_FAILS(ctx, txe_recover_sparse(found, nullptr, ctx, good, 2, 1, bad), TXE_ERR_ARGUMENT,
                "measurements have a NaN");
    CHECK_FAILS(ctx, txe_recover_sparse(found, nullptr, ctx, good, 3000, 1, good), TXE_ERR_LIMIT,
                "3000 rows");
}

TEST_CASES(CASE(forty_entries_come_from_256_measurements), CASE(any_shape_unit_and_a_little_noise),
           CASE(wrong_arguments_are_named));
