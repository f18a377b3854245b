/* Transfers, the operations on single elements, and what is refused. */
#include <float.h>

#include "tests/matrix/reference.h"

static table combined(table a, double a_weight, table b, double b_weight) {
    table result = zeros(a.rows, a.columns);
    for (int i = 0; i < a.rows * a.columns; i++)
        result.at[i] = a_weight * a.at[i] + b_weight * b.at[i];
    return result;
}

static table transposed(table a) {
    table result = zeros(a.columns, a.rows);
    for (int i = 0; i < a.rows * a.columns; i++)
        result.at[i % a.columns * a.rows + i / a.columns] = a.at[i];
    return result;
}

static void sums_scalings_and_transposes(void) {
    for (int round = 0; round < 60; round = test_next_round(round)) {
        test_trying("round %d", round);
        txe_random random = {round};
        txe_context *ctx = round % 3 ? test_gpu() : test_small_gpu();
        int rows = 1 + txe_random_below(&random, 40), columns = 1 + txe_random_below(&random, 40);
        bool whole = round % 2;
        double size = pow(10, txe_random_below(&random, 50) - 25), error = whole ? 0 : 5e-7;
        table tables[2];
        txe_matrix *operands[2], *result = test_matrix(ctx);
        for (int i = 0; i < 2; i++) {
            tables[i] = whole ? random_integers(&random, rows, columns, TXE_MATRIX_MAX_INTEGER / 3)
                              : random_floats(&random, rows, columns, -size, size);
            operands[i] = (whole ? as_integers : as_floats)(ctx, tables[i]);
        }
        CHECK_OK(ctx, txe_matrix_add(result, operands[0], operands[1]));
        check_matrix(result, combined(tables[0], 1, tables[1], 1), error);
        CHECK_OK(ctx, txe_matrix_subtract(result, operands[0], operands[1]));
        check_matrix(result, combined(tables[0], 1, tables[1], -1), error);
        CHECK_OK(ctx, txe_matrix_scale(result, operands[0], -3));
        check_matrix(result, combined(tables[0], -3, tables[1], 0), error);
        CHECK(txe_matrix_holds_integers(result) == whole);
        CHECK_OK(ctx, txe_matrix_scale(result, operands[0], 0.3));
        check_matrix(result, combined(tables[0], 0.3, tables[1], 0), 5e-7);
        CHECK(!txe_matrix_holds_integers(result));
        CHECK_OK(ctx, txe_matrix_transpose(operands[0], operands[0]));
        check_matrix(operands[0], transposed(tables[0]), error);
        destroy_test_matrices();
    }
}

/* Near a power of two, the shaders' logarithm may point at the wrong scale. */
static void numbers_around_every_power_of_two_survive_a_pass(void) {
    enum {
        LEAST = -102,
        POWERS = 127 - LEAST,
        NEIGHBOURS = 6
    };
    static const float digits[NEIGHBOURS] = {1, -1, 1 + 0x1p-22F, 1 - 0x1p-23F, 0x1p-23F - 1, 0};
    float given[POWERS][NEIGHBOURS], got[POWERS][NEIGHBOURS];
    for (int i = 0; i < POWERS * NEIGHBOURS; i++)
        given[i / NEIGHBOURS][i % NEIGHBOURS] =
            ldexpf(digits[i % NEIGHBOURS], LEAST + i / NEIGHBOURS);
    txe_matrix *matrix = test_matrix(test_gpu());
    txe_matrix_view view = txe_matrix_view_of(given, TXE_ELEMENT_FLOAT, POWERS, NEIGHBOURS);
    CHECK_OK(test_gpu(), txe_matrix_upload(matrix, &view));
    CHECK_OK(test_gpu(), txe_matrix_scale(matrix, matrix, -1));
    view.elements = got;
    CHECK_OK(test_gpu(), txe_matrix_download(&view, matrix));
    for (int i = 0; i < POWERS * NEIGHBOURS; i++)
        CHECK_THAT(got[i / NEIGHBOURS][i % NEIGHBOURS] == -given[i / NEIGHBOURS][i % NEIGHBOURS],
                   "%a changes", given[i / NEIGHBOURS][i % NEIGHBOURS]);
    destroy_test_matrices();
}

static void tiny_elements_fade_to_zero(void) {
    txe_context *ctx = test_gpu();
    txe_matrix *matrix = as_floats(ctx, TABLE(1, 5, 1e-30, -1e-34, FLT_MIN, -1e-42, 1e-300));
    CHECK_OK(ctx, txe_matrix_scale(matrix, matrix, 1e30));
    check_matrix(matrix, TABLE(1, 5, 1, -1e-4), 3e-7);
    destroy_test_matrices();
}

static void views_take_any_steps(void) {
    txe_context *ctx = test_gpu();
    int64_t given[] = {1, 0, 2, 0, 3, 0, 4, 0, 5, 0, -6};
    txe_matrix *matrix = test_matrix(ctx);
    CHECK_OK(ctx, txe_matrix_upload(
                      matrix, &(txe_matrix_view){TXE_ELEMENT_INT64, 2, 3, given + 10, -2, -4}));
    check_matrix(matrix, TABLE(2, 3, -6, 4, 2, 5, 3, 1), 0);
    int32_t got[8] = {};
    CHECK_OK(ctx,
             txe_matrix_download(&(txe_matrix_view){TXE_ELEMENT_INT32, 2, 3, got, 1, 3}, matrix));
    CHECK(memcmp(got, (int32_t[]){-6, 5, 0, 4, 3, 0, 2, 1}, sizeof got) == 0);
    destroy_test_matrices();
}

static void overflow_is_reported_and_passed_on(void) {
    txe_context *ctx = test_gpu();
    table ends = TABLE(1, 2, TXE_MATRIX_MIN_INTEGER, TXE_MATRIX_MAX_INTEGER);
    txe_matrix *full = as_integers(ctx, ends), *result = test_matrix(ctx);
    CHECK_OK(ctx, txe_matrix_add(result, full, as_integers(ctx, zeros(1, 2))));
    check_matrix(result, ends, 0);
    CHECK_OK(ctx, txe_matrix_add(result, full, as_integers(ctx, TABLE(1, 2, -1, 0))));
    check_overflowed(result);
    CHECK_OK(ctx, txe_matrix_add(result, full, as_integers(ctx, TABLE(1, 2, 0, 1))));
    check_overflowed(result);
    CHECK_OK(ctx, txe_matrix_scale(result, full, 1e38));
    check_overflowed(result);
    CHECK_OK(ctx, txe_matrix_scale(result, as_floats(ctx, TABLE(1, 2, 0, 1e38)), 2));
    check_overflowed(result);

    CHECK_OK(ctx, txe_matrix_transpose(result, result));
    CHECK_OK(ctx, txe_matrix_scale(result, result, 0));
    float untouched[] = {7, 7};
    txe_matrix_view view = txe_matrix_view_of(untouched, TXE_ELEMENT_FLOAT, 2, 1);
    CHECK_FAILS(ctx, txe_matrix_download(&view, result), TXE_ERR_LIMIT, "overflow");
    CHECK(untouched[0] == 7 && untouched[1] == 7);
    destroy_test_matrices();
}

static txe_status upload_pair(txe_matrix *dst, txe_element_type type, const void *pair) {
    txe_matrix_view view = txe_matrix_view_of(pair, type, 1, 2);
    return txe_matrix_upload(dst, &view);
}

static void bad_numbers_are_refused_and_nothing_is_lost(void) {
    txe_context *ctx = test_gpu();
    txe_matrix *kept = as_floats(ctx, TABLE(1, 1, 1e-20));
    CHECK_FAILS(ctx, upload_pair(kept, TXE_ELEMENT_FLOAT, (float[]){1, NAN}), TXE_ERR_ARGUMENT,
                "nan at row 0, column 1");
    CHECK_FAILS(ctx, upload_pair(kept, TXE_ELEMENT_DOUBLE, (double[]){-INFINITY, 1}),
                TXE_ERR_ARGUMENT, "not a finite number");
    CHECK_FAILS(ctx, upload_pair(kept, TXE_ELEMENT_DOUBLE, (double[]){1, 1e200}), TXE_ERR_LIMIT,
                "overflows");
    CHECK_FAILS(ctx, upload_pair(kept, TXE_ELEMENT_DOUBLE, (double[]){0, 0x1p127 - 0x1p100}),
                TXE_ERR_LIMIT, "overflows");
    CHECK_FAILS(ctx, upload_pair(kept, TXE_ELEMENT_DOUBLE, (double[]){0, 1e-200}), TXE_ERR_LIMIT,
                "underflow");
    CHECK_FAILS(ctx, upload_pair(kept, TXE_ELEMENT_INT32, (int32_t[]){0, 1 << 23}), TXE_ERR_LIMIT,
                "24 bits");
    CHECK_FAILS(ctx, upload_pair(kept, TXE_ELEMENT_INT64, (int64_t[]){INT64_MIN, 0}), TXE_ERR_LIMIT,
                "24 bits");
    CHECK_FAILS(ctx, txe_matrix_scale(kept, kept, NAN), TXE_ERR_ARGUMENT, "factor");
    CHECK_FAILS(ctx, txe_matrix_scale(kept, kept, 1e-20), TXE_ERR_LIMIT, "underflow");
    CHECK_FAILS(ctx, txe_matrix_multiply(kept, kept, kept), TXE_ERR_LIMIT, "underflow");
    check_matrix(kept, TABLE(1, 1, 1e-20), 2e-7);
    destroy_test_matrices();
}

static void bad_shapes_and_handles_are_refused(void) {
    txe_matrix *foreign = as_floats(test_small_gpu(), zeros(3, 2));
    txe_context *ctx = test_gpu();
    txe_matrix *wide = as_floats(ctx, zeros(2, 3)), *tall = as_floats(ctx, zeros(3, 2));
    txe_matrix *empty = test_matrix(ctx);
    CHECK_FAILS(ctx, txe_matrix_multiply(empty, wide, wide), TXE_ERR_ARGUMENT, "2x3 and 2x3");
    CHECK_FAILS(ctx, txe_matrix_add(empty, wide, tall), TXE_ERR_ARGUMENT, "2x3 and 3x2");
    CHECK_FAILS(ctx, txe_matrix_transpose(wide, empty), TXE_ERR_ARGUMENT, "empty");
    CHECK_FAILS(ctx, txe_matrix_multiply(wide, wide, nullptr), TXE_ERR_ARGUMENT, "NULL");
    CHECK_FAILS(ctx, txe_matrix_multiply(wide, wide, foreign), TXE_ERR_ARGUMENT, "another context");
    CHECK(txe_matrix_scale(nullptr, wide, NAN) == TXE_ERR_ARGUMENT);

    int32_t room[6] = {};
    txe_matrix_view view = txe_matrix_view_of(room, TXE_ELEMENT_INT32, 2, 3);
    CHECK_FAILS(ctx, txe_matrix_download(&view, wide), TXE_ERR_ARGUMENT, "holds floats");
    CHECK_FAILS(ctx, txe_matrix_download(&view, tall), TXE_ERR_ARGUMENT, "3x2");
    CHECK_FAILS(ctx, txe_matrix_upload(empty, nullptr), TXE_ERR_ARGUMENT, "no elements");
    view.rows = 0;
    CHECK_FAILS(ctx, txe_matrix_upload(empty, &view), TXE_ERR_ARGUMENT, "0x3");
    view.rows = TXE_MATRIX_MAX_SIDE + 1;
    CHECK_FAILS(ctx, txe_matrix_upload(empty, &view), TXE_ERR_LIMIT, "2048x2048");
    destroy_test_matrices();
}

static void a_16_bit_gpu_says_so(void) {
    txe_context *ctx = test_gpu_with(TXE_FEATURE_HIGHP, 0);
    CHECK_FAILS(ctx, upload_pair(test_matrix(ctx), TXE_ELEMENT_FLOAT, (float[]){1, 2}),
                TXE_ERR_UNSUPPORTED, "16 bits");
    destroy_test_matrices();
}

TEST_CASES(CASE(sums_scalings_and_transposes),
           CASE(numbers_around_every_power_of_two_survive_a_pass), CASE(tiny_elements_fade_to_zero),
           CASE(views_take_any_steps), CASE(overflow_is_reported_and_passed_on),
           CASE(bad_numbers_are_refused_and_nothing_is_lost),
           CASE(bad_shapes_and_handles_are_refused), CASE(a_16_bit_gpu_says_so));
