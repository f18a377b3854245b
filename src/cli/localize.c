/* texeleye localize: the robot's pose on a map, for each scan of a log. */
#include <limits.h>
#include <unistd.h>

#include <texeleye/localize.h>

#include "cli/replay.h"

static cli_exit report(cli *cli, int index, double time, const txe_estimate *estimate) {
    cJSON *result = cJSON_CreateObject();
    cJSON_AddNumberToObject(result, "scan", index);
    cJSON_AddNumberToObject(result, "time", time);
    cJSON_AddNumberToObject(result, "x", estimate->pose.x);
    cJSON_AddNumberToObject(result, "y", estimate->pose.y);
    cJSON_AddNumberToObject(result, "yaw", estimate->pose.yaw);
    cJSON_AddItemToObjectCS(result, "covariance", cJSON_CreateDoubleArray(estimate->covariance, 9));
    cJSON_AddNumberToObject(result, "fit", estimate->fit);
    cJSON_AddBoolToObject(result, "jumped", estimate->jumped);
    return cli_emit(cli, result);
}

static cli_exit follow_log(cli_replay *replay, txe_localizer *localizer, cli *cli) {
    for (int i = 0; i < replay->log.count; i++) {
        const txe_log_entry *entry = &replay->log.entries[i];
        txe_estimate estimate;
        CLI_TRY(cli_check(
            cli, txe_localizer_update(&estimate, localizer, &entry->scan, entry->odometry)));
        replay->poses[i] = estimate.pose;
        CLI_TRY(report(cli, i, entry->time, &estimate));
        /* Results that scroll by on a terminal show the progress themselves. */
        if (!isatty(fileno(cli->results)))
            cli_progress("localizing", i + 1, replay->log.count);
    }
    return cli_replay_save(replay, cli);
}

static cli_exit localize(cli_replay *replay, txe_localizer **localizer, cli *cli) {
    txe_localizer_opts opts = txe_localizer_defaults();
    double start[3] = {};
    int seed = (int)opts.seed;
    CLI_TRY(cli_numbers(start, 3, cli, "start"));
    CLI_TRY(cli_int(&opts.particles, cli, "particles", TXE_LEAST_PARTICLES, TXE_MOST_PARTICLES));
    CLI_TRY(cli_int(&seed, cli, "seed", 0, INT_MAX));
    CLI_TRY(cli_check_map_outputs(cli, false));
    opts.seed = seed;

    CLI_TRY(cli_open_gpu(cli));
    CLI_TRY(cli_check(cli, txe_ros_map_load(&replay->grid, cli->gpu, cli->arguments[0])));
    CLI_TRY(cli_replay_open(replay, cli, cli->arguments[1]));
    CLI_TRY(cli_check(cli, txe_localizer_create(localizer, cli->gpu, &replay->grid, &opts)));
    if (cli_text(cli, "start"))
        CLI_TRY(cli_check(
            cli, txe_localizer_start(*localizer, &(txe_pose){start[0], start[1], start[2]})));
    return follow_log(replay, *localizer, cli);
}

static cli_exit run(cli *cli) {
    cli_replay replay = {};
    txe_localizer *localizer = nullptr;
    cli_exit outcome = localize(&replay, &localizer, cli);
    txe_localizer_destroy(localizer);
    cli_replay_free(&replay);
    return outcome;
}

static const cli_option options[] = {
    {"start", "X,Y,YAW", "the pose at the first scan; without it the whole map is searched", 0},
    {"particles", "N", "how many follow the robot (default: 4096)", 0},
    {"seed", "N", "for the random numbers (default: 1)", 0},
    {"output", "PICTURE", "draw the map with the trajectory", 'o'},
    CLI_TRAJECTORY_OPTION,
    {},
};

const cli_command cli_command_localize = {
    .name = "localize",
    .arguments = "MAP.yaml LOG",
    .summary = "Find the robot of a CARMEN laser log on a ROS map",
    .details = "Example:\n  texeleye localize lab.yaml drive.log --start 0,0,1.57 --trajectory "
               "drive.tum\n",
    .least_arguments = 2,
    .most_arguments = 2,
    .options = options,
    .run = run,
};
