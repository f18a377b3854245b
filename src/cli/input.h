/* The INPUT of `run`: its options, and reading it through stalls and unplugging. */
#ifndef TXE_CLI_INPUT_H
#define TXE_CLI_INPUT_H

#include <texeleye/camera.h>

#include "cli/cli.h"

/* Reads --size, --format, --fps, --stride, --range, --matrix and --live, and checks --control. */
cli_exit cli_input_options(txe_camera_opts *opts, const cli *cli);

/* Opens the input and sets its controls. Close *out even if this fails. */
cli_exit cli_input_open(txe_camera **out, const cli *cli, const char *name,
                        const txe_camera_opts *opts);

/* Waits for a frame, and for a device that has gone to come back. TXE_END after a signal. */
txe_status cli_input_wait(txe_image *frame, txe_camera *camera, const cli *cli);

/* The same after a read of the caller's own, which gave `status`. */
txe_status cli_input_resume(txe_image *frame, txe_camera *camera, const cli *cli,
                            txe_status status);

#endif
