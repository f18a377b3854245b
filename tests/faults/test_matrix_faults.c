#include "tests/faults/faults.h"

typedef struct {
    int rows, depth;
    int32_t value; /* Of every element. */
} square_job;

/* Half of a matrix times its transpose. */
static txe_status compute(txe_context *ctx, const void *user) {
    const square_job *job = user;
    static float result[64 * 64];
    txe_matrix_view in = {TXE_ELEMENT_INT32, job->rows, job->depth, (void *)&job->value, 0, 0};
    txe_matrix_view out = txe_matrix_view_of(result, TXE_ELEMENT_FLOAT, job->rows, job->rows);
    txe_matrix *a = txe_matrix_create(ctx), *b = txe_matrix_create(ctx);
    txe_status status = txe_matrix_upload(a, &in);
    if (status == TXE_OK)
        status = txe_matrix_transpose(b, a);
    if (status == TXE_OK)
        status = txe_matrix_multiply(a, a, b);
    if (status == TXE_OK)
        status = txe_matrix_scale(a, a, 0.5);
    if (status == TXE_OK)
        status = txe_matrix_download(&out, a);
    txe_matrix_destroy(a);
    txe_matrix_destroy(b);
    CHECK(status != TXE_OK || result[0] == 0.5 * job->depth * job->value * job->value);
    return status;
}

static void products_survive(void) {
    fail_each_in_turn(test_gpu(), compute, &(square_job){2, 300, 7});
    fail_each_in_turn(test_gpu(), compute, &(square_job){64, 2, 7});
}

/* The bound on the result passes 24 bits, so the integers are cut into limbs. */
static txe_status cancel(txe_context *ctx, const void *) {
    int32_t row[] = {8000000, -8000000}, column[] = {70001, 70000}, result = 0;
    txe_matrix *a = txe_matrix_create(ctx), *b = txe_matrix_create(ctx);
    txe_status status =
        txe_matrix_upload(a, &(txe_matrix_view){TXE_ELEMENT_INT32, 1, 2, row, 2, 1});
    if (status == TXE_OK)
        status = txe_matrix_upload(b, &(txe_matrix_view){TXE_ELEMENT_INT32, 2, 1, column, 1, 1});
    if (status == TXE_OK)
        status = txe_matrix_multiply(a, a, b);
    if (status == TXE_OK)
        status = txe_matrix_download(&(txe_matrix_view){TXE_ELEMENT_INT32, 1, 1, &result, 1, 1}, a);
    txe_matrix_destroy(a);
    txe_matrix_destroy(b);
    CHECK(status != TXE_OK || result == 8000000);
    return status;
}

static void long_multiplication_survives(void) {
    fail_each_in_turn(test_gpu(), cancel, nullptr);
}

/* A failure in a method's trial, or in what a context keeps, must not outlast its cause. */
static txe_status start_and_compute(txe_context *, const void *job) {
    int countdown = faults.countdown;
    faults.countdown = 0;
    txe_context *ctx;
    txe_status status = txe_context_create(&ctx, nullptr);
    CHECK_OK(ctx, status);
    faults.countdown = countdown;
    if (compute(ctx, job) != TXE_OK) {
        faults.countdown = 0;
        CHECK_OK(ctx, compute(ctx, job));
    }
    txe_context_destroy(ctx);
    return TXE_OK;
}

static void the_first_product_survives(void) {
    test_is_long();
    fail_each_in_turn(test_gpu(), start_and_compute, &(square_job){64, 2, 7});
}

TEST_CASES(CASE(products_survive), CASE(long_multiplication_survives),
           CASE(the_first_product_survives));
