#include <texeleye/plan.h>

#include "nav/geometry.h"
#include "nav/plan.h"
#include "tests/nav/world.h"

typedef struct {
    txe_grid grid;
    txe_planner_opts opts;
    txe_field_method method;
    bool *open;
} terrain;

static bool is_open(const terrain *t, int x, int y) {
    return txe_grid_holds(&t->grid, (txe_point){x, y}) && t->open[y * t->grid.width + x];
}

static void find_open_cells(terrain *t) {
    int width = t->grid.width, count = width * t->grid.height, reach = (int)t->opts.radius;
    t->open = memset(test_alloc(count), true, count);
    for (int i = 0; i < count; i++) {
        if (t->grid.cells[i] == TXE_CELL_FREE || (t->grid.cells[i] < 0 && t->opts.unknown_is_free))
            continue;
        int column = i % width, row = i / width;
        for (int y = row - reach; y <= row + reach; y++)
            for (int x = column - reach; x <= column + reach; x++)
                if (is_open(t, x, y) && hypot(x - column, y - row) <= t->opts.radius)
                    t->open[y * width + x] = false;
    }
}

static double step_cost(const terrain *t, int x, int y, int dx, int dy) {
    if (!is_open(t, x, y) || !is_open(t, x + dx, y + dy) || !is_open(t, x + dx, y) ||
        !is_open(t, x, y + dy))
        return INFINITY;
    return (dx && dy ? M_SQRT2 : 1) *
           (1 + (t->opts.costs ? t->opts.costs[y * t->grid.width + x] / 10.0 : 0));
}

/* Sweeps to and fro until nothing gets cheaper. */
static double *reference_field(const terrain *t, int goal) {
    int width = t->grid.width, count = width * t->grid.height;
    double *field = test_alloc(count * sizeof *field);
    for (int i = 0; i < count; i++)
        field[i] = i == goal ? 0 : INFINITY;
    for (bool changed = true, backwards = false; changed; backwards = !backwards) {
        changed = false;
        for (int n = 0; n < 9 * count; n++) {
            int i = backwards ? count - 1 - n / 9 : n / 9, dx = n % 3 - 1, dy = n % 9 / 3 - 1;
            double step = step_cost(t, i % width, i / width, dx, dy);
            if (isfinite(step) && field[i + dy * width + dx] + step < field[i] - 1e-9) {
                field[i] = field[i + dy * width + dx] + step;
                changed = true;
            }
        }
    }
    return field;
}

static double tolerance(const terrain *t) {
    return t->opts.costs ? 0.002 : 0.0001;
}

static txe_point middle_of(const terrain *t, int cell) {
    int x = cell % t->grid.width, y = cell / t->grid.width;
    return (txe_point){x + 0.5, y + 0.5};
}

static void check_paths(txe_context *ctx, const terrain *t, txe_planner *planner, int start,
                        double wanted) {
    txe_path path;
    CHECK_OK(ctx, txe_planner_path(&path, planner, middle_of(t, start), false));
    CHECK((path.outcome == TXE_PATH_FOUND) == isfinite(wanted));
    if (path.outcome != TXE_PATH_FOUND)
        return;
    double cost = 0, length = path.length;
    for (int i = 1; i < path.count; i++) {
        txe_point a = path.points[i - 1], b = path.points[i];
        CHECK(fabs(b.x - a.x) <= 1 && fabs(b.y - a.y) <= 1);
        cost += step_cost(t, (int)a.x, (int)a.y, (int)(b.x - a.x), (int)(b.y - a.y));
    }
    CHECK(fabs(cost - path.cost) < 1e-6 && cost <= wanted * (1 + tolerance(t)));

    CHECK_OK(ctx, txe_planner_path(&path, planner, middle_of(t, start), true));
    CHECK(path.length <= length + 1e-9 &&
          txe_planner_cost(planner, path.points[path.count - 1]) == 0);
    bool clear = true;
    for (int i = 1; i < path.count; i++) {
        txe_point a = path.points[i - 1], b = path.points[i];
        for (int n = 0; n < 500; n++)
            clear &=
                is_open(t, (int)(a.x + (b.x - a.x) * n / 500), (int)(a.y + (b.y - a.y) * n / 500));
    }
    CHECK(clear);
}

static void check_terrain(txe_context *ctx, terrain t, txe_random *random) {
    int count = t.grid.width * t.grid.height, goal = txe_random_below(random, count), wrong = 0;
    find_open_cells(&t);
    for (int tries = 0; tries < count && !t.open[goal]; tries++)
        goal = (goal + 1) % count;
    if (!t.open[goal])
        return;
    txe_planner *planner;
    CHECK_OK(ctx, txe_planner_create(&planner, ctx, &t.grid, &t.opts));
    CHECK_OK(ctx, txe_planner_set_method(planner, t.method));
    CHECK_OK(ctx, txe_planner_set_goal(planner, middle_of(&t, goal)));
    double *field = reference_field(&t, goal);
    for (int i = 0; i < count; i++) {
        double got = txe_planner_cost(planner, middle_of(&t, i));
        wrong += isfinite(field[i]) ? !(fabs(got - field[i]) <= tolerance(&t) * field[i])
                                    : isfinite(got);
    }
    CHECK_THAT(wrong == 0, "%d cells of %dx%d are wrong", wrong, t.grid.width, t.grid.height);
    for (int i = 0; i < 5; i++) {
        int start = txe_random_below(random, count);
        check_paths(ctx, &t, planner, start, field[start]);
    }
    txe_planner_destroy(planner);
}

static void scatter(txe_grid *grid, txe_random *random, int boxes, int largest, int cell) {
    while (boxes-- > 0)
        world_fill(grid, txe_random_below(random, grid->width),
                   txe_random_below(random, grid->height), 1 + txe_random_below(random, largest),
                   1 + txe_random_below(random, largest), cell);
}

static void the_field_is_right_in_every_cell(void) {
    txe_random random = {1};
    for (int round = 0; round < 160; round++) {
        test_trying("round %d", round);
        int width = round < 18 ? 1 + round / 2 : 10 + txe_random_below(&random, 80);
        terrain t = {.grid = world_blank(width, 1 + txe_random_below(&random, 70), 1)};
        int area = width * t.grid.height, largest = 1 + txe_random_below(&random, 7);
        scatter(&t.grid, &random, area / (largest * largest * (2 + round % 13)), largest,
                TXE_CELL_OCCUPIED);
        scatter(&t.grid, &random, 2, 5, TXE_CELL_UNKNOWN);
        t.opts = (txe_planner_opts){round % 5 ? 0 : 0.5 * (round % 7), round % 3 == 0, nullptr};
        if (round % 2) {
            txe_grid costs = world_blank(width, t.grid.height, 1);
            for (int i = 0; i < 9; i++)
                scatter(&costs, &random, 2, 20, txe_random_below(&random, i ? 30 : 256));
            t.opts.costs = (uint8_t *)costs.cells;
            t.method = round % 4 == 1 ? TXE_FIELD_GPU : TXE_FIELD_CPU;
        }
        check_terrain(round % 9 ? test_gpu() : test_small_gpu(), t, &random);
    }
}

static void runs_longer_than_a_byte_holds_are_crossed(void) {
    txe_random random = {2};
    const int sizes[][2] = {{1400, 9}, {255, 5}, {256, 5},  {257, 5},
                            {511, 3},  {3, 641}, {600, 560}};
    for (int i = 0; i < TXE_COUNT(sizes); i++) {
        terrain t = {.grid = world_blank(sizes[i][0], sizes[i][1], 1)};
        scatter(&t.grid, &random, 2, 2, TXE_CELL_OCCUPIED);
        check_terrain(test_gpu(), t, &random);
    }
}

static txe_grid serpent(int side) {
    txe_grid grid = world_blank(side, side, 1);
    for (int y = 1; y < side; y += 2)
        world_fill(&grid, y % 4 == 1 ? 0 : 1, y, side - 1, 1, TXE_CELL_OCCUPIED);
    return grid;
}

static void a_long_maze_takes_few_passes_and_a_longer_is_refused(void) {
    txe_context *ctx = test_gpu();
    for (int side = 513; side <= 713; side += 200) {
        txe_grid grid = serpent(side);
        txe_planner *planner;
        txe_path path;
        CHECK_OK(ctx, txe_planner_create(&planner, ctx, &grid, nullptr));
        uint64_t before = txe_context_counters(ctx).passes;
        CHECK_OK(ctx, txe_planner_set_goal(planner, (txe_point){0.5, 0.5}));
        CHECK(txe_context_counters(ctx).passes - before <= 2);
        txe_status status =
            txe_planner_path(&path, planner, (txe_point){side - 0.5, side - 0.5}, false);
        CHECK(side == 513 ? path.length == 257 * 512 + 512 : status == TXE_ERR_LIMIT);
        txe_planner_destroy(planner);
    }
}

static txe_planner *planner_with_costs(txe_context *ctx, const txe_grid *grid, const uint8_t *costs,
                                       txe_field_method method) {
    txe_planner *planner;
    CHECK_OK(ctx, txe_planner_create(&planner, ctx, grid, &(txe_planner_opts){.costs = costs}));
    CHECK_OK(ctx, txe_planner_set_method(planner, method));
    return planner;
}

/* Each planner serves several goals, so that nothing may be left over from the one before. */
static void check_beside_the_search(txe_context *ctx, const txe_grid *grid, const uint8_t *costs,
                                    txe_random *random) {
    txe_planner *tried = planner_with_costs(ctx, grid, costs, TXE_FIELD_GPU);
    txe_planner *search = planner_with_costs(ctx, grid, costs, TXE_FIELD_CPU);
    const txe_point goals[] = {
        {0, 0},
        {grid->width - 1, grid->height - 1},
        {txe_random_below(random, grid->width), txe_random_below(random, grid->height)}};
    for (int i = 0; i < TXE_COUNT(goals); i++) {
        CHECK_OK(ctx, txe_planner_set_goal(tried, goals[i]));
        CHECK_OK(ctx, txe_planner_set_goal(search, goals[i]));
        CHECK(memcmp(tried->field, search->field, search->cell_count * sizeof *search->field) == 0);
    }
    txe_planner_destroy(tried);
    txe_planner_destroy(search);
}

static void the_front_gives_the_very_field_of_the_search(void) {
    txe_context *contexts[] = {test_gpu(), test_gpu_with(TXE_FEATURE_VERTEX_TEXTURES, 0),
                               test_small_gpu(), test_gpu_with(TXE_FEATURE_HIGHP, 0)};
    txe_random random = {3};
    for (int round = 0; round < 33; round = test_next_round(round)) {
        test_trying("round %d", round);
        txe_grid grid = world_blank(65 + round, 1 + txe_random_below(&random, 120), 1);
        int area = grid.width * grid.height;
        scatter(&grid, &random, area / 100, 7, TXE_CELL_OCCUPIED);
        uint8_t *costs = test_alloc(area);
        for (int i = 0; i < area; i++)
            costs[i] = round % 2 ? txe_random_below(&random, 256) : i / 500 % 2 * round;
        check_beside_the_search(contexts[round / 2 % TXE_COUNT(contexts)], &grid, costs, &random);
    }
}

static void a_large_map_gets_larger_tiles_and_the_same_field(void) {
    test_is_long();
    txe_random random = {5};
    txe_grid grid = world_blank(817, 801, 1);
    scatter(&grid, &random, 300, 20, TXE_CELL_OCCUPIED);
    txe_grid costs = world_blank(grid.width, grid.height, 1);
    scatter(&costs, &random, 100, 60, 5);
    check_beside_the_search(test_gpu(), &grid, (uint8_t *)costs.cells, &random);
}

static uint64_t passes_for_corner(txe_context *ctx, txe_planner *planner) {
    uint64_t before = txe_context_counters(ctx).passes;
    CHECK_OK(ctx, txe_planner_set_goal(planner, (txe_point){0.5, 0.5}));
    CHECK(txe_planner_cost(planner, (txe_point){20.5, 20.5}) == 11 * 20 + 20);
    return txe_context_counters(ctx).passes - before;
}

/* The time to beat is set by hand, so no clock decides. */
static void a_front_is_kept_only_while_it_beats_the_search(void) {
    txe_context *ctx = test_gpu_as_hardware();
    if (txe_is_small_gpu(ctx) || txe_renders_in_tiles(ctx))
        test_skip("it needs a large GPU");
    txe_grid grid = serpent(21);
    const uint8_t *costs = test_alloc((size_t)grid.width * grid.height);
    txe_planner *planner = planner_with_costs(ctx, &grid, costs, TXE_FIELD_AUTO);
    CHECK(passes_for_corner(ctx, planner) == 0);
    planner->search_seconds = INFINITY;
    uint64_t whole = passes_for_corner(ctx, planner);
    planner->search_seconds = 1e-12;
    uint64_t abandoned = passes_for_corner(ctx, planner);
    CHECK(abandoned > 0 && abandoned < whole);
    CHECK(passes_for_corner(ctx, planner) == 0);
    CHECK_FAILS(ctx, txe_planner_set_method(planner, TXE_FIELD_CPU + 1), TXE_ERR_ARGUMENT,
                "method");
    txe_planner_destroy(planner);
}

static void each_reason_for_no_path_has_its_name(void) {
    txe_context *ctx = test_gpu();
    txe_grid grid = world_blank(20, 5, 0.1);
    world_fill(&grid, 1, 0, 0.1, 0.5, TXE_CELL_OCCUPIED);
    const double starts[] = {0.15, 1.85, -0.05, 1.05, 0.75, 0.15, 0.15, 0.15};
    const double goals[] = {0.65, 0.15, 0.15, 0.15, 0.15, NAN, 1.05, 1.35};
    txe_planner *planner;
    txe_path path;
    CHECK_OK(ctx, txe_planner_create(&planner, ctx, &grid, &(txe_planner_opts){.radius = 0.3}));
    CHECK_FAILS(ctx, txe_planner_path(&path, planner, (txe_point){}, false), TXE_ERR_ARGUMENT,
                "goal");
    for (txe_path_outcome outcome = 0; outcome < TXE_COUNT(starts); outcome++) {
        CHECK_OK(ctx, txe_planner_set_goal(planner, (txe_point){goals[outcome], 0.25}));
        CHECK_OK(ctx, txe_planner_path(&path, planner, (txe_point){starts[outcome], 0.25}, false));
        CHECK_THAT(path.outcome == outcome, "it is not '%s'", txe_path_outcome_name(outcome));
    }
    txe_planner_destroy(planner);
}

TEST_CASES(CASE(the_field_is_right_in_every_cell), CASE(runs_longer_than_a_byte_holds_are_crossed),
           CASE(a_long_maze_takes_few_passes_and_a_longer_is_refused),
           CASE(the_front_gives_the_very_field_of_the_search),
           CASE(a_large_map_gets_larger_tiles_and_the_same_field),
           CASE(a_front_is_kept_only_while_it_beats_the_search),
           CASE(each_reason_for_no_path_has_its_name));
