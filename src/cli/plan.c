/* texeleye plan: shortest ways over a Moving AI map or a ROS map. */
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include <texeleye/plan.h>

#include "cli/replay.h"
#include "core/context.h"
#include "io/nav_files.h"

typedef struct {
    bool is_ros_map;
    txe_grid grid;
    txe_scenario scenario;
    txe_picture costs;
    txe_planner *planner;
    int goals_set;
    txe_path path; /* The last. */
} planning;

static const txe_word methods[] = {
    {"auto", TXE_FIELD_AUTO}, {"gpu", TXE_FIELD_GPU}, {"cpu", TXE_FIELD_CPU}, {}};

/* Rounded, so that the middle of a cell prints as it would be typed. */
static cJSON *point_json(txe_point point) {
    double rounded[] = {round(point.x * 1e6) / 1e6, round(point.y * 1e6) / 1e6};
    return cJSON_CreateDoubleArray(rounded, 2);
}

/* cJSON writes an infinite number as null. */
static cli_exit report(cli *cli, txe_query query, const txe_path *path) {
    cJSON *result = cJSON_CreateObject();
    cJSON_AddItemToObjectCS(result, "from", point_json(query.start));
    cJSON_AddItemToObjectCS(result, "to", point_json(query.goal));
    cJSON_AddStringToObject(result, "outcome", txe_path_outcome_name(path->outcome));
    cJSON_AddNumberToObject(result, "length", path->length);
    if (cli_text(cli, "costs"))
        cJSON_AddNumberToObject(result, "cost", path->cost);
    if (cli_text(cli, "scenarios"))
        cJSON_AddNumberToObject(result, "optimal", query.optimal_length);
    cJSON *points = cJSON_AddArrayToObject(result, "path");
    for (int i = 0; points && i < path->count; i++)
        cJSON_AddItemToArray(points, point_json(path->points[i]));
    return cli_emit(cli, result);
}

/* `auto` first tries a front at the second goal. */
static cli_exit set_goal(planning *job, cli *cli, txe_point goal) {
    bool explain = job->goals_set++ < 2 && cli_flag(cli, "explain");
    if (explain)
        cli_explain_begin(cli);
    CLI_TRY(cli_check(cli, txe_planner_set_goal(job->planner, goal)));
    if (explain)
        cli_explain_end(cli);
    return CLI_DONE;
}

/* "No way" is an answer. A start or goal that is no place for the robot is a mistake. */
static cli_exit answer(planning *job, cli *cli, const txe_query *queries, int count) {
    cli_exit outcome = CLI_DONE;
    for (int i = 0; i < count; i++) {
        txe_query query = queries[i];
        if (i == 0 || query.goal.x != queries[i - 1].goal.x ||
            query.goal.y != queries[i - 1].goal.y)
            CLI_TRY(set_goal(job, cli, query.goal));
        CLI_TRY(cli_check(
            cli, txe_planner_path(&job->path, job->planner, query.start, cli_flag(cli, "smooth"))));
        CLI_TRY(report(cli, query, &job->path));
        if (job->path.outcome > TXE_PATH_NO_WAY)
            outcome =
                cli_fail("from %g,%g to %g,%g: %s", query.start.x, query.start.y, query.goal.x,
                         query.goal.y, txe_path_outcome_name(job->path.outcome));
        if (!isatty(fileno(cli->results)))
            cli_progress("planning", i + 1, count);
    }
    const char *picture = cli_text(cli, "output");
    txe_route route = {job->path.points, job->path.count, !job->is_ros_map};
    if (picture && outcome == CLI_DONE)
        return cli_check(cli, txe_grid_picture_save(picture, cli->gpu, &job->grid, &route));
    return outcome;
}

static cli_exit load_costs(planning *job, const cli *cli, const char *path) {
    txe_picture *costs = &job->costs;
    int width = job->grid.width, height = job->grid.height;
    CLI_TRY(cli_check(cli, txe_picture_load(costs, path, 0, txe_error_of(cli->gpu))));
    if (costs->channels != 1 || costs->width != width || costs->height != height)
        return cli_fail("%s: the costs must be a grey picture of the map's size, %dx%d", path,
                        width, height);
    /* A ROS map's first row is its picture's last. */
    uint8_t *bytes = costs->pixels.data;
    for (int i = 0; job->is_ros_map && i < height / 2 * width; i++) {
        int mirrored = (height - 1 - i / width) * width + i % width;
        uint8_t held = bytes[i];
        bytes[i] = bytes[mirrored];
        bytes[mirrored] = held;
    }
    return CLI_DONE;
}

static cli_exit read_query(txe_query *query, const planning *job, const cli *cli) {
    double from[2] = {}, to[2] = {};
    int ends = (cli_text(cli, "from") != nullptr) + (cli_text(cli, "to") != nullptr);
    if (ends != (cli_text(cli, "scenarios") ? 0 : 2))
        return cli_usage(cli, "give either --from and --to, or --scenarios");
    if (ends == 0 && job->is_ros_map)
        return cli_usage(cli, "--scenarios goes with a Moving AI map");
    CLI_TRY(cli_numbers(from, 2, cli, "from"));
    CLI_TRY(cli_numbers(to, 2, cli, "to"));
    *query = (txe_query){{from[0], from[1]}, {to[0], to[1]}, NAN};
    return CLI_DONE;
}

static cli_exit plan(planning *job, cli *cli) {
    const char *map = cli->arguments[0], *scenarios = cli_text(cli, "scenarios");
    txe_planner_opts opts = txe_planner_defaults();
    txe_query query;
    job->is_ros_map = txe_has_extension(map, TXE_ROS_MAP_EXTENSIONS);
    opts.unknown_is_free = cli_flag(cli, "allow-unknown");
    CLI_TRY(read_query(&query, job, cli));
    CLI_TRY(cli_number(&opts.radius, cli, "radius", 0, 1e6));
    int method = TXE_FIELD_AUTO;
    CLI_TRY(cli_choice(&method, cli, "method", methods));
    CLI_TRY(cli_check_map_outputs(cli, false));

    CLI_TRY(cli_open_gpu(cli));
    CLI_TRY(cli_check(
        cli, (job->is_ros_map ? txe_ros_map_load : txe_movingai_load)(&job->grid, cli->gpu, map)));
    if (scenarios)
        CLI_TRY(cli_check(cli, txe_scenario_load(&job->scenario, cli->gpu, scenarios, &job->grid)));
    if (cli_text(cli, "costs"))
        CLI_TRY(load_costs(job, cli, cli_text(cli, "costs")));
    opts.costs = job->costs.pixels.data;
    CLI_TRY(cli_check(cli, txe_planner_create(&job->planner, cli->gpu, &job->grid, &opts)));
    CLI_TRY(cli_check(cli, txe_planner_set_method(job->planner, method)));
    return scenarios ? answer(job, cli, job->scenario.queries, job->scenario.count)
                     : answer(job, cli, &query, 1);
}

static cli_exit run(cli *cli) {
    planning job = {};
    cli_exit outcome = plan(&job, cli);
    txe_planner_destroy(job.planner);
    txe_picture_free(&job.costs);
    txe_scenario_free(&job.scenario);
    txe_grid_free(&job.grid);
    return outcome;
}

static const cli_option options[] = {
    {"from", "X,Y", "the start: cells on a .map, metres on a ROS map", 0},
    {"to", "X,Y", "the goal", 0},
    {"scenarios", "FILE", "answer each query of a Moving AI .scen file instead", 0},
    {"radius", "M", "keep this far from blocked cells (default: 0)", 0},
    {"allow-unknown", nullptr, "go through unknown cells", 0},
    {"costs", "PICTURE", "each grey level adds a tenth to the cost of crossing its cell", 0},
    {"method", "NAME", "where a field with costs is computed: auto (default), gpu or cpu", 0},
    {"explain", nullptr, "list the first two goals' passes, and the methods picked", 0},
    {"smooth", nullptr, "give straight lines at any angle instead of every cell", 0},
    {"output", "PICTURE", "draw the map with the last path", 'o'},
    {},
};

const cli_command cli_command_plan = {
    .name = "plan",
    .arguments = "MAP",
    .summary = "Find shortest ways over a ROS map (.yaml) or a Moving AI map",
    .details = "Example:\n  texeleye plan lab.yaml --from 0,0 --to 12,-18 --radius 0.2 --smooth -o "
               "way.png\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .options = options,
    .run = run,
};
