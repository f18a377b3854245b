/* The parsers and writers behind nav_io.h. The writers serve a caller that puts several files in
 * place together: it opens, flushes and closes them as output.h describes. */
#ifndef TXE_IO_NAV_FILES_H
#define TXE_IO_NAV_FILES_H

#include <texeleye/nav_io.h>

#include "io/lines.h"
#include "io/output.h"
#include "io/picture.h"

#define TXE_ROS_MAP_EXTENSIONS "yaml yml"

/* The grey levels that ROS saves. */
enum {
    TXE_GREY_OCCUPIED = 0,
    TXE_GREY_UNKNOWN = 205,
    TXE_GREY_FREE = 254
};

typedef enum {
    TXE_ROS_TRINARY,
    TXE_ROS_SCALE,
    TXE_ROS_RAW,
} txe_ros_mode;

typedef struct {
    char image[PATH_MAX];
    double resolution, occupied_thresh, free_thresh;
    txe_pose origin; /* Its yaw may be NaN. */
    txe_ros_mode mode;
    bool negate;
} txe_ros_header;

txe_status txe_ros_header_read(txe_ros_header *out, FILE *file, const char *name, txe_error *error);

/* Opens both files, also on failure. */
txe_status txe_ros_map_write(txe_output *header, txe_output *picture, const char *path,
                             const txe_grid *grid, txe_error *error);

/* The caller frees what these fill, also on failure. */
txe_status txe_carmen_read(txe_laser_log *log, txe_lines *lines);
txe_status txe_movingai_read(txe_grid *grid, txe_lines *lines);
txe_status txe_scenario_read(txe_scenario *scenario, txe_lines *lines, const txe_grid *grid);

txe_status txe_trajectory_write(FILE *file, double time, txe_pose pose, txe_error *error);

/* Opens the file, also on failure. */
txe_status txe_grid_picture_write(txe_output *output, const char *path, const txe_grid *grid,
                                  const txe_route *route, txe_error *error);

/* Flushes all the outputs that are open, and then closes them with the first failure, if any. */
txe_status txe_outputs_close(txe_output *outputs, int count, txe_status status, txe_error *error);

/* As fprintf(), with a decimal point whatever the program's locale. */
[[gnu::format(printf, 3, 4)]]
txe_status txe_print_plain(FILE *file, txe_error *error, const char *format, ...);

/* Opens the path, or standard input for "-". Close it even after a failure. */
txe_status txe_text_open(txe_lines *lines, const char *path, txe_error *error);
void txe_text_close(txe_lines *lines);

/* The next of the words that spaces and tabs separate, or null. It changes the line. */
char *txe_next_word(char **rest);

#endif
