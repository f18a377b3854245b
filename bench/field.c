/* field SECONDS MAP...: the cost-to-go field beside Dijkstra, and one query beside A*. The peers
 * use whole numbers, a binary heap and a table of each cell's moves that is made beforehand. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <texeleye/nav_io.h>

#include "bench/support/timing.h"
#include "nav/plan.h"
#include "nav/plan_heap.h"

enum {
    MARGIN = 6 /* Cells. */
};

typedef struct {
    txe_context *ctx;
    txe_grid grid;
    txe_planner_opts opts;
    txe_planner *planner;
    uint8_t *moves;
    int *costs; /* Of each cell, and 1 higher, so that 0 is unreached. */
    txe_heap_item *heap;
    int start, goal;
    txe_path path;
} contest;

static txe_point place_of(const contest *c, int cell) {
    return (txe_point){txe_plan_x(c->planner, cell), txe_plan_y(c->planner, cell)};
}

static inline int octile(const contest *c, int cell) {
    int dx = abs(txe_plan_x(c->planner, cell) - txe_plan_x(c->planner, c->start));
    int dy = abs(txe_plan_y(c->planner, cell) - txe_plan_y(c->planner, c->start));
    return TXE_STRAIGHT_STEP * abs(dx - dy) + TXE_DIAGONAL_STEP * txe_min(dx, dy);
}

[[gnu::always_inline]] static inline void search(contest *c, bool guided) {
    const uint8_t *weights = c->planner->costs;
    int *costs = memset(c->costs, 0, c->planner->cell_count * sizeof *costs), waiting = 0;
    costs[c->goal] = 1;
    txe_heap_push(c->heap, &waiting,
                  (txe_heap_item){-1 - (guided ? octile(c, c->goal) : 0), c->goal});
    while (waiting) {
        txe_heap_item item = txe_heap_pop(c->heap, &waiting);
        if (guided && item.cell == c->start)
            return;
        if (-item.key != costs[item.cell] + (guided ? octile(c, item.cell) : 0))
            continue;
        for (unsigned moves = c->moves[item.cell]; moves; moves &= moves - 1) {
            int direction = __builtin_ctz(moves), next = item.cell + c->planner->offsets[direction];
            int cost = costs[item.cell] +
                       txe_plan_step(c->planner, weights ? weights[next] : 0, direction % 2);
            if (costs[next] && costs[next] <= cost)
                continue;
            costs[next] = cost;
            txe_heap_push(c->heap, &waiting,
                          (txe_heap_item){-cost - (guided ? octile(c, next) : 0), next});
        }
    }
}

static void dijkstra(void *c) {
    search(c, false);
}

static void a_star(void *c) {
    search(c, true);
}

static void prepare(void *user) {
    contest *c = user;
    txe_planner_destroy(c->planner);
    bench_check(c->ctx, txe_planner_create(&c->planner, c->ctx, &c->grid, &c->opts));
}

static void field(void *user) {
    contest *c = user;
    bench_check(c->ctx, txe_planner_set_goal(c->planner, place_of(c, c->goal)));
}

static void query(void *user) {
    contest *c = user;
    field(c);
    bench_check(c->ctx, txe_planner_path(&c->path, c->planner, place_of(c, c->start), false));
}

/* Also makes the farthest cell the start. */
static int count_wrong_cells(contest *c) {
    int wrong = 0;
    c->start = c->goal;
    for (int cell = 0; cell < c->planner->cell_count; cell++) {
        int closeness = txe_plan_closeness(c->planner, cell);
        wrong += c->costs[cell] != (closeness ? TXE_AT_GOAL - closeness + 1 : 0);
        c->start = c->costs[cell] > c->costs[c->start] ? cell : c->start;
    }
    return wrong;
}

static void run(contest c, const char *name, txe_field_method method, double seconds) {
    double prepare_ms = bench_measure(c.ctx, prepare, &c, seconds / 4).ms;
    bench_check(c.ctx, txe_planner_set_method(c.planner, method));
    size_t count = c.planner->cell_count;
    c.moves = bench_allocate(count);
    c.costs = bench_allocate(count * sizeof *c.costs);
    c.heap = bench_allocate(count * TXE_DIRECTIONS * sizeof *c.heap);
    for (int i = 0; i < c.planner->cell_count * TXE_DIRECTIONS; i++)
        c.moves[i / TXE_DIRECTIONS] |=
            (txe_plan_run(c.planner, i / TXE_DIRECTIONS, i % TXE_DIRECTIONS) > 0)
            << i % TXE_DIRECTIONS;
    for (c.goal = txe_plan_index(c.planner, c.grid.width / 3, c.grid.height / 3); !c.moves[c.goal];)
        c.goal = (c.goal + 1) % c.planner->cell_count;

    double field_ms = bench_measure(c.ctx, field, &c, seconds).ms;
    double dijkstra_ms = bench_measure(nullptr, dijkstra, &c, seconds).ms;
    int wrong = count_wrong_cells(&c);
    double query_ms = bench_measure(c.ctx, query, &c, seconds).ms;
    printf("{\"method\":\"%s\",\"size\":\"%dx%d\",\"prepare\":%f,\"field\":%f,\"dijkstra\":%f,"
           "\"wrong\":%d,\"query\":%f,\"a_star\":%f,\"length\":%f}\n",
           name, c.grid.width, c.grid.height, prepare_ms, field_ms, dijkstra_ms, wrong, query_ms,
           bench_measure(nullptr, a_star, &c, seconds).ms, c.path.length);
    txe_planner_destroy(c.planner);
    free(c.moves);
    free(c.costs);
    free(c.heap);
}

static int cost_near_walls(const txe_grid *grid, int x, int y) {
    int cost = 0;
    for (int row = txe_max(y - MARGIN, 0); row < txe_min(y + MARGIN, grid->height); row++)
        for (int column = txe_max(x - MARGIN, 0); column < txe_min(x + MARGIN, grid->width);
             column++)
            if (grid->cells[row * grid->width + column])
                cost = txe_max(cost, (int)(5 * (MARGIN - hypot(column - x, row - y))));
    return cost;
}

/* Costs that rise towards the walls, as those of a robot's costmap do. */
static void run_with_costs(contest c, double seconds) {
    uint8_t *costs = bench_allocate((size_t)c.grid.width * c.grid.height);
    for (int i = 0; i < c.grid.width * c.grid.height; i++)
        costs[i] = (uint8_t)cost_near_walls(&c.grid, i % c.grid.width, i / c.grid.width);
    c.opts.costs = costs;
    run(c, "auto", TXE_FIELD_AUTO, seconds);
    run(c, "gpu", TXE_FIELD_GPU, seconds);
    run(c, "cpu", TXE_FIELD_CPU, seconds);
    free(costs);
}

int main(int argc, char **argv) {
    contest c = {};
    txe_status status = txe_context_create(&c.ctx, nullptr);
    bench_check(c.ctx, status);
    for (int i = 2; i < argc; i++) {
        bench_check(c.ctx, txe_movingai_load(&c.grid, c.ctx, argv[i]));
        run(c, "plain", TXE_FIELD_AUTO, strtod(argv[1], nullptr));
        run_with_costs(c, strtod(argv[1], nullptr));
        txe_grid_free(&c.grid);
    }
    txe_context_destroy(c.ctx);
    return 0;
}
