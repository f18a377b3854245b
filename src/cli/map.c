/* texeleye map: an occupancy grid from a laser log. */
#include <texeleye/slam.h>

#include "cli/replay.h"

typedef struct {
    cli_replay replay;
    txe_gridmap *map;
    txe_slam *slam; /* Null if the poses are given. */
} mapping;

static cli_exit check_scan(const cli *cli, txe_status status, int index) {
    return status == TXE_OK ? CLI_DONE : cli_fail("scan %d: %s", index + 1, txe_message(cli->gpu));
}

static cli_exit match_poses(mapping *job, cli *cli) {
    const txe_laser_log *log = &job->replay.log;
    CLI_TRY(cli_check(cli, txe_slam_create(&job->slam, cli->gpu, nullptr)));
    for (int i = 0; i < log->count; i++) {
        const txe_log_entry *entry = &log->entries[i];
        CLI_TRY(
            check_scan(cli, txe_slam_add(nullptr, job->slam, &entry->scan, entry->odometry), i));
        cli_progress("matching", i + 1, log->count);
    }
    CLI_TRY(cli_check(cli, txe_slam_optimize(job->slam)));
    for (int i = 0; i < log->count; i++)
        txe_slam_pose(&job->replay.poses[i], job->slam, i);
    return CLI_DONE;
}

static cli_exit draw_map(mapping *job, cli *cli) {
    cli_replay *replay = &job->replay;
    for (int i = 0; i < replay->log.count; i++) {
        const txe_scan *scan = &replay->log.entries[i].scan;
        CLI_TRY(check_scan(cli, txe_gridmap_expect(job->map, scan, replay->poses[i]), i));
    }
    for (int i = 0; i < replay->log.count; i++) {
        const txe_scan *scan = &replay->log.entries[i].scan;
        CLI_TRY(check_scan(cli, txe_gridmap_add(job->map, scan, replay->poses[i]), i));
        cli_progress("drawing", i + 1, replay->log.count);
    }
    return cli_check(cli, txe_gridmap_read(&replay->grid, job->map, TXE_GRID_TRINARY));
}

static cli_exit report(const mapping *job, cli *cli) {
    const txe_grid *grid = &job->replay.grid;
    int cells = grid->width * grid->height, occupied = 0, unknown = 0;
    for (int i = 0; i < cells; i++) {
        occupied += grid->cells[i] == TXE_CELL_OCCUPIED;
        unknown += grid->cells[i] == TXE_CELL_UNKNOWN;
    }
    cJSON *result = cJSON_CreateObject();
    cJSON_AddNumberToObject(result, "scans", job->replay.log.count);
    if (job->slam)
        cJSON_AddNumberToObject(result, "loops", txe_slam_count(job->slam).loops);
    cJSON_AddNumberToObject(result, "width", grid->width);
    cJSON_AddNumberToObject(result, "height", grid->height);
    cJSON_AddNumberToObject(result, "resolution", grid->resolution);
    cJSON_AddNumberToObject(result, "occupied", occupied);
    cJSON_AddNumberToObject(result, "free", cells - occupied - unknown);
    cJSON_AddNumberToObject(result, "unknown", unknown);
    return cli_emit(cli, result);
}

static cli_exit make_map(mapping *job, cli *cli) {
    static const txe_word sources[] = {{"given", false}, {"match", true}, {}};
    txe_gridmap_opts opts = txe_gridmap_defaults();
    int match = true;
    CLI_TRY(cli_choice(&match, cli, "poses", sources));
    CLI_TRY(cli_number(&opts.resolution, cli, "resolution", 0.001, 100));
    CLI_TRY(cli_number(&opts.max_range, cli, "max-range", 0.001, 10000));
    CLI_TRY(cli_check_map_outputs(cli, true));
    CLI_TRY(cli_open_gpu(cli));
    CLI_TRY(cli_replay_open(&job->replay, cli, cli->arguments[0]));
    CLI_TRY(cli_check(cli, txe_gridmap_create(&job->map, cli->gpu, &opts)));
    if (match)
        CLI_TRY(match_poses(job, cli));
    CLI_TRY(draw_map(job, cli));
    CLI_TRY(cli_replay_save(&job->replay, cli));
    return report(job, cli);
}

static cli_exit run(cli *cli) {
    mapping job = {};
    cli_exit outcome = make_map(&job, cli);
    txe_slam_destroy(job.slam);
    txe_gridmap_destroy(job.map);
    cli_replay_free(&job.replay);
    return outcome;
}

static const cli_option options[] = {
    {"poses", "given|match", "trust the log's poses, or match its scans (default: match)", 0},
    {"resolution", "M", "metres for each cell (default: 0.05)", 0},
    {"max-range", "M", "longer readings clear this far and draw no wall (default: 30)", 0},
    {"output", "FILE", "a ROS map (.yaml), or a picture with the trajectory; one of each", 'o'},
    CLI_TRAJECTORY_OPTION,
    {},
};

const cli_command cli_command_map = {
    .name = "map",
    .arguments = "LOG",
    .summary = "Build an occupancy grid from a CARMEN laser log",
    .details = "Example:\n  texeleye map drive.log -o lab.yaml -o lab.png --trajectory drive.tum\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .options = options,
    .run = run,
};
