#include "cli/replay.h"

#include <stdlib.h>
#include <string.h>

#include "core/context.h"
#include "io/nav_files.h"

enum {
    TRAJECTORY,
    PICTURE,
    MAP_IMAGE,
    MAP_HEADER,
    FILE_COUNT
};

/* The last -o that names a ROS map, or the last that does not. */
static const char *output_named(const cli *cli, bool ros_map) {
    const char *found = nullptr, *path;
    for (int i = 0; (path = cli_nth_text(cli, "output", i)); i++)
        if (txe_has_extension(path, TXE_ROS_MAP_EXTENSIONS) == ros_map)
            found = path;
    return found;
}

cli_exit cli_check_map_outputs(const cli *cli, bool takes_ros_map) {
    const char *picture = output_named(cli, false), *map = output_named(cli, true);
    const char *wrong = picture && !txe_picture_format_of(picture) ? picture
                        : takes_ros_map                            ? nullptr
                                                                   : map;
    if (wrong)
        return cli_usage(cli, "-o %s: the name must end with %s.png, .jpg or .ppm", wrong,
                         takes_ros_map ? ".yaml, " : "");
    if (cli_nth_text(cli, "output", (picture != nullptr) + (map != nullptr)))
        return cli_usage(cli, "-o names more than one file of a kind");
    return CLI_DONE;
}

cli_exit cli_replay_open(cli_replay *replay, cli *cli, const char *path) {
    const char *trajectory = cli_text(cli, "trajectory");
    if (trajectory && strcmp(trajectory, "-") == 0)
        cli->results = stderr;
    CLI_TRY(cli_check(cli, txe_carmen_load(&replay->log, cli->gpu, path)));
    replay->poses = malloc(replay->log.count * sizeof *replay->poses);
    if (!replay->poses)
        return cli_fail("out of memory");
    for (int i = 0; i < replay->log.count; i++)
        replay->poses[i] = replay->log.entries[i].pose;
    return CLI_DONE;
}

static txe_status write_picture(txe_output *file, const char *path, const cli_replay *replay,
                                txe_error *error) {
    txe_point *points = malloc(replay->log.count * sizeof *points);
    if (!points)
        return txe_error_memory(error);
    for (int i = 0; i < replay->log.count; i++)
        points[i] = (txe_point){replay->poses[i].x, replay->poses[i].y};
    txe_route route = {points, replay->log.count, false};
    txe_status status = txe_grid_picture_write(file, path, &replay->grid, &route, error);
    free(points);
    return status;
}

static txe_status write_files(txe_output *files, const cli_replay *replay, const cli *cli) {
    txe_error *error = txe_error_of(cli->gpu);
    const char *picture = output_named(cli, false), *map = output_named(cli, true);
    const char *trajectory = cli_text(cli, "trajectory");
    if (map)
        TXE_TRY(
            txe_ros_map_write(&files[MAP_HEADER], &files[MAP_IMAGE], map, &replay->grid, error));
    if (picture)
        TXE_TRY(write_picture(&files[PICTURE], picture, replay, error));
    if (trajectory)
        TXE_TRY(txe_output_open(&files[TRAJECTORY], trajectory, error));
    for (int i = 0; trajectory && i < replay->log.count; i++)
        TXE_TRY(txe_trajectory_write(files[TRAJECTORY].file, replay->log.entries[i].time,
                                     replay->poses[i], error));
    for (int i = 0; i < FILE_COUNT; i++)
        for (int j = 0; j < i; j++)
            if (files[i].file && files[j].file && strcmp(files[i].name, files[j].name) == 0)
                return txe_error_set(error, TXE_ERR_ARGUMENT, "two outputs go to %s",
                                     files[i].name);
    return TXE_OK;
}

cli_exit cli_replay_save(const cli_replay *replay, cli *cli) {
    txe_output files[FILE_COUNT] = {};
    txe_status status = write_files(files, replay, cli);
    return cli_check(cli, txe_outputs_close(files, FILE_COUNT, status, txe_error_of(cli->gpu)));
}

void cli_replay_free(cli_replay *replay) {
    txe_laser_log_free(&replay->log);
    txe_grid_free(&replay->grid);
    free(replay->poses);
}
