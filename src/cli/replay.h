/* What `map` and `localize` share: a log, a pose for each of its scans, and the files made of them.
 */
#ifndef TXE_CLI_REPLAY_H
#define TXE_CLI_REPLAY_H

#include <texeleye/nav_io.h>

#include "cli/cli.h"

#define CLI_TRAJECTORY_OPTION {"trajectory", "FILE", "write each scan's pose, in TUM format", 0}

/* Start from {}. */
typedef struct {
    txe_laser_log log;
    txe_pose *poses;
    txe_grid grid;
} cli_replay;

/* Refuses an -o that names neither a picture nor, where that is allowed, a ROS map. */
cli_exit cli_check_map_outputs(const cli *cli, bool takes_ros_map);

/* Reads the log, and gives each scan the pose that it has there. */
cli_exit cli_replay_open(cli_replay *replay, cli *cli, const char *path);

/* Writes --trajectory and each -o: all of them, or none. */
cli_exit cli_replay_save(const cli_replay *replay, cli *cli);
void cli_replay_free(cli_replay *replay);

#endif
