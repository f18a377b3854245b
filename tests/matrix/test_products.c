#include "math/matrix_product.h"
#include "tests/matrix/reference.h"

constexpr double PROMISED_ERROR = 1e-5;

static txe_matrix *multiplied(txe_matrix *a, txe_matrix *b) {
    txe_matrix *product = test_matrix(a->texels.ctx);
    CHECK_OK(a->texels.ctx, txe_matrix_multiply(product, a, b));
    return product;
}

static void check_floats(txe_context *ctx, table a, table b) {
    test_trying("%dx%d by %dx%d", a.rows, a.columns, b.rows, b.columns);
    check_matrix(multiplied(as_floats(ctx, a), as_floats(ctx, b)), product_of(a, b),
                 PROMISED_ERROR);
    destroy_test_matrices();
}

/* Exact if every element is in range, and otherwise an error. Says which it was. */
static bool check_integers(txe_context *ctx, table a, table b) {
    table expected = product_of(a, b);
    bool fits = true;
    for (int i = 0; i < expected.rows * expected.columns; i++)
        fits &=
            expected.at[i] >= TXE_MATRIX_MIN_INTEGER && expected.at[i] <= TXE_MATRIX_MAX_INTEGER;
    txe_matrix *product = multiplied(as_integers(ctx, a), as_integers(ctx, b));
    CHECK(txe_matrix_holds_integers(product));
    if (fits)
        check_matrix(product, expected, 0);
    else
        check_overflowed(product);
    destroy_test_matrices();
    return fits;
}

static void floats_of_any_shape_and_size(void) {
    for (int round = 0; round < 60; round = test_next_round(round)) {
        txe_random random = {round};
        int rows = 1 + txe_random_below(&random, 20), columns = 1 + txe_random_below(&random, 20);
        int depth = 1 + txe_random_below(&random, round % 2 ? 20 : TXE_MATRIX_MAX_SIDE);
        double a_size = pow(10, txe_random_below(&random, 29) - 14);
        double b_size = pow(10, txe_random_below(&random, 29) - 14);
        double low = round % 3 && rows * columns > 8 ? -1 : 0;
        check_floats(round % 5 ? test_gpu() : test_small_gpu(),
                     random_floats(&random, rows, depth, low * a_size, a_size),
                     random_floats(&random, depth, columns, low * b_size, b_size));
    }
}

static void the_longest_sides(void) {
    const int most = TXE_MATRIX_MAX_SIDE;
    const int shapes[][3] = {{1, 1, 1},      {1, most, 1},   {most, 1, 1},
                             {1, 1, most},   {most, 3, 9},   {9, 3, most},
                             {most, 200, 1}, {1, 200, most}, {2, most, 2}};
    txe_random random = {1};
    for (int i = 0; i < TXE_COUNT(shapes); i++)
        check_floats(test_gpu(), random_floats(&random, shapes[i][0], shapes[i][1], -1, 2),
                     random_floats(&random, shapes[i][1], shapes[i][2], -1, 2));
}

static void the_largest_product(void) {
    test_is_long();
    const int most = TXE_MATRIX_MAX_SIDE;
    txe_random random = {2};
    table a = random_integers(&random, most, most, 60),
          b = random_integers(&random, most, most, 60);
    txe_matrix *product = multiplied(as_integers(test_gpu(), a), as_integers(test_gpu(), b));
    table got = zeros(most, most), probe = random_integers(&random, most, 1, 1000);
    txe_matrix_view view = txe_matrix_view_of(got.at, TXE_ELEMENT_DOUBLE, most, most);
    CHECK_OK(test_gpu(), txe_matrix_download(&view, product));
    /* Freivalds' check, as the whole product would take the CPU too long. */
    table left = product_of(got, probe), right = product_of(a, product_of(b, probe));
    for (int i = 0; i < most; i++)
        CHECK(left.at[i] == right.at[i]);
    destroy_test_matrices();
}

static void check_method(txe_context *ctx, txe_product_method method, int rows, int depth,
                         int columns) {
    test_trying("tile %d, quick %d, %dx%dx%d", method.tile, method.quick, rows, depth, columns);
    txe_random random = {rows};
    table a = random_integers(&random, rows, depth, 99);
    table b = random_integers(&random, depth, columns, 99);
    txe_matrix *left = as_integers(ctx, a), *right = as_integers(ctx, b),
               *result = test_matrix(ctx);
    txe_factors factors = {&left->texels, &right->texels, 0, depth};
    CHECK_OK(ctx, txe_product_of_floats(&result->texels, factors, method));
    check_matrix(result, product_of(a, b), 0);

    /* An overflow in the last corner must show, though it meets only zeros. */
    table zero = zeros(rows, depth);
    b.at[depth * columns - 1] = TXE_MATRIX_MAX_INTEGER;
    right = as_integers(ctx, b);
    CHECK_OK(ctx, txe_matrix_scale(right, right, 2));
    factors = (txe_factors){&as_integers(ctx, zero)->texels, &right->texels, 0, depth};
    CHECK_OK(ctx, txe_product_of_floats(&result->texels, factors, method));
    check_overflowed(result);
    destroy_test_matrices();
}

static txe_product_method method_for(txe_context *ctx, int side) {
    txe_matrix *square = as_floats(ctx, zeros(side, side));
    txe_product_method method;
    CHECK_OK(ctx,
             txe_choose_product(&method, (txe_factors){&square->texels, &square->texels, 0, side}));
    return method;
}

static void every_method_at_every_edge(void) {
    const int sides[] = {1024, 100, 1, 1024};
    for (int i = 0; i < TXE_COUNT(sides); i++) {
        txe_context *ctx = i < 3 ? test_gpu() : test_small_gpu();
        txe_product_method method = method_for(ctx, sides[i]);
        for (int more = 0; more <= 8; more++)
            check_method(ctx, method, 8 + more, more ? more : 600, 16 - more);
        /* Wide enough to be drawn in bands, of which the last is less than a tile. */
        if (test_is_thorough() || i == 3)
            check_method(ctx, method, 2 * method.tile * method.tile + 3, 2,
                         TXE_MATRIX_MAX_SIDE - 3);
    }
}

static void software_passes_every_trial(void) {
    if (!txe_context_info(test_gpu()).software_reason)
        test_skip("a real GPU may fail some");
    CHECK(method_for(test_gpu(), 1024).tile > 1);
    CHECK(method_for(test_gpu(), 1).quick == txe_has(test_gpu(), TXE_FEATURE_EXACT_TEXELS));
    destroy_test_matrices();
    txe_product_method method = method_for(test_small_gpu(), 1024);
    CHECK(method.tile == 4 && !method.quick);
    destroy_test_matrices();
}

static void a_gpu_with_only_what_es2_promises(void) {
    txe_random random = {3};
    txe_context *ctx = test_gpu_with(TXE_FEATURE_ALL & ~TXE_FEATURE_HIGHP, 256);
    CHECK(method_for(ctx, 256).tile == 1);
    check_floats(ctx, random_floats(&random, 70, 30, -1, 1), random_floats(&random, 30, 70, -1, 1));
    check_floats(ctx, random_floats(&random, 3, 256, -1, 1), random_floats(&random, 256, 5, -1, 1));
    if (!test_is_thorough())
        return;
    ctx = test_gpu_with(TXE_FEATURE_UNIFORM_LOOPS | TXE_FEATURE_EXACT_TEXELS, 0);
    check_method(ctx, method_for(ctx, 256), 9, 300, 9);
}

static void rows_of_very_different_sizes_keep_their_digits(void) {
    table a = TABLE(2, 2, 3e20, 1e20, 3e-20, 1e-20), b = TABLE(2, 1, 0.1, 0.7);
    txe_matrix *product = multiplied(as_floats(test_gpu(), a), as_floats(test_gpu(), b));
    check_matrix(multiplied(as_floats(test_gpu(), TABLE(1, 2, 0, 1)), product), TABLE(1, 1, 1e-20),
                 1e-6);
    destroy_test_matrices();
}

static void equal_terms_do_not_pile_up_their_rounding(void) {
    for (int tenths = 1; tenths < 10; tenths++) {
        txe_random random = {};
        double value = tenths / 10.0;
        check_floats(test_gpu(), random_floats(&random, 8, TXE_MATRIX_MAX_SIDE, value, value),
                     random_floats(&random, TXE_MATRIX_MAX_SIDE, 8, 1, 1));
    }
}

static void integers_are_exact_or_an_error(void) {
    int outcomes[2] = {};
    for (int round = 0; round < 90; round = test_next_round(round)) {
        test_trying("round %d", round);
        txe_random random = {round};
        int rows = 1 + txe_random_below(&random, 9), columns = 1 + txe_random_below(&random, 9);
        int depth = 1 + txe_random_below(&random, round % 2 ? 9 : TXE_MATRIX_MAX_SIDE);
        /* The largest results are near the limit. */
        double room = 0x1p22 * (0.5 + 4 * txe_random_uniform(&random)) / sqrt(depth);
        double a_most = fmin(pow(room, txe_random_uniform(&random)), TXE_MATRIX_MAX_INTEGER);
        double b_most = fmin(room / a_most, TXE_MATRIX_MAX_INTEGER);
        outcomes[check_integers(round % 5 ? test_gpu() : test_small_gpu(),
                                random_integers(&random, rows, depth, (int)a_most),
                                random_integers(&random, depth, columns, (int)b_most))]++;
    }
    CHECK(outcomes[false] > 5 && outcomes[true] > 5);
}

/* The second half of each sum takes back nearly all of the first. */
static void huge_partial_sums_cancel_exactly(void) {
    for (int round = 0; round < 45; round = test_next_round(round)) {
        test_trying("round %d", round);
        txe_random random = {round};
        int half = round % 2 ? TXE_MATRIX_MAX_SIDE / 2 : 1 + txe_random_below(&random, 40);
        int a_most = TXE_MATRIX_MAX_INTEGER >> txe_random_below(&random, 3) * 6;
        int b_most = TXE_MATRIX_MAX_INTEGER >> txe_random_below(&random, 3) * 6;
        table a = random_integers(&random, 3, 2 * half, a_most);
        table b = random_integers(&random, 2 * half, 3, b_most);
        for (int i = 0; i < 3; i++) {
            double *row = a.at + i * 2 * half;
            for (int k = 0; k < half; k++) {
                row[half + k] = -(row[k] = i ? fabs(row[k]) : a_most);
                b.at[(half + k) * 3 + i] = b.at[k * 3 + i] = i ? fabs(b.at[k * 3 + i]) : b_most;
            }
            b.at[i] -= 1;
        }
        CHECK(check_integers(test_gpu(), a, b));
    }
}

static void the_ends_of_the_range_are_sharp(void) {
    const double low = TXE_MATRIX_MIN_INTEGER, high = TXE_MATRIX_MAX_INTEGER;
    const struct {
        double a[2], b[2];
        bool fits;
    } cases[] = {
        {{high, 0}, {1, 0}, true},
        {{high, 1}, {1, 1}, false},
        {{low, 0}, {1, 0}, true},
        {{low, 1}, {1, -1}, false},
        {{low, 0}, {-1, 0}, false},
        {{low, 1}, {-1, -1}, true},
        {{low, high}, {high, high}, true},
        {{low, low}, {low, low}, false},
        {{4096, 0}, {4096, 0}, false},
        {{65536, 5}, {65536, 1}, false},
        {{1 << 20, 5}, {1 << 20, 1}, false},
        {{0, 0}, {low, high}, true},
    };
    for (int i = 0; i < TXE_COUNT(cases); i++) {
        test_trying("case %d", i);
        CHECK(check_integers(test_gpu(), table_of(1, 2, cases[i].a), table_of(2, 1, cases[i].b)) ==
              cases[i].fits);
    }
}

static void chains_go_on_in_place(void) {
    txe_context *ctx = test_gpu();
    txe_matrix *power = as_integers(ctx, TABLE(2, 2, 1, 1, 1, 0));
    for (int i = 0; i < 5; i++)
        CHECK_OK(ctx, txe_matrix_multiply(power, power, power));
    check_matrix(power, TABLE(2, 2, 3524578, 2178309, 2178309, 1346269), 0);

    txe_matrix *floats = test_matrix(ctx);
    CHECK_OK(ctx, txe_matrix_to_floats(floats, power));
    CHECK_OK(ctx, txe_matrix_multiply(floats, floats, power));
    check_matrix(floats, TABLE(2, 2, 17167680177565, 10610209857723, 10610209857723, 6557470319842),
                 1e-6);
    check_overflowed(multiplied(power, power));
    check_overflowed(multiplied(multiplied(power, power), as_integers(ctx, zeros(2, 2))));
    for (int i = 0; i < 2; i++)
        CHECK_OK(ctx, txe_matrix_multiply(floats, floats, floats));
    check_overflowed(floats);
    destroy_test_matrices();
}

static void floats_that_overflow_and_cancel_are_an_error(void) {
    txe_context *ctx = test_gpu();
    for (int side = 1; side <= 128; side *= 128) {
        table a = zeros(side, 2), b = zeros(2, side);
        a.at[2 * side - 2] = a.at[2 * side - 1] = b.at[side - 1] = 1e30;
        b.at[2 * side - 1] = -1e30;
        check_overflowed(multiplied(as_floats(ctx, a), as_floats(ctx, b)));
    }
    destroy_test_matrices();
}

static void a_steady_loop_makes_nothing_new(void) {
    txe_context *ctx = test_gpu();
    txe_random random = {4};
    txe_matrix *a = as_integers(ctx, random_integers(&random, 40, 40, 700)), *c = test_matrix(ctx);
    txe_counters before = {};
    for (int i = 0; i < 4; i++) {
        before = txe_context_counters(ctx);
        CHECK_OK(ctx, txe_matrix_multiply(c, a, a));
    }
    CHECK(txe_context_counters(ctx).textures_created == before.textures_created);
    CHECK(txe_context_counters(ctx).programs_compiled == before.programs_compiled);
    destroy_test_matrices();
}

TEST_CASES(CASE(floats_of_any_shape_and_size), CASE(the_longest_sides), CASE(the_largest_product),
           CASE(every_method_at_every_edge), CASE(software_passes_every_trial),
           CASE(a_gpu_with_only_what_es2_promises),
           CASE(rows_of_very_different_sizes_keep_their_digits),
           CASE(equal_terms_do_not_pile_up_their_rounding), CASE(integers_are_exact_or_an_error),
           CASE(huge_partial_sums_cancel_exactly), CASE(the_ends_of_the_range_are_sharp),
           CASE(chains_go_on_in_place), CASE(floats_that_overflow_and_cancel_are_an_error),
           CASE(a_steady_loop_makes_nothing_new));
