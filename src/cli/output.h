/* The OUTPUT of a command that makes frames, and stopping such a command by a signal.
 *
 *     cli_output output;
 *     CLI_TRY(cli_output_open(&output, cli, nullptr));
 *     return cli_output_close(&output, write_frames(&output));
 */
#ifndef TXE_CLI_OUTPUT_H
#define TXE_CLI_OUTPUT_H

#include <texeleye/display.h>
#include <texeleye/video.h>

#include "cli/cli.h"

#define CLI_OUTPUT_OPTION                                                                          \
    {"output", "OUTPUT", "a picture (%04d for a series), a .y4m file, - or kms:", 'o'}

/* Without -o, both are null and every call does nothing. */
typedef struct {
    cli *cli;
    txe_recorder *recorder;
    txe_display *display;
    bool precious; /* The frames cannot be made again, so a failed run keeps the whole ones. */
} cli_output;

/* Whether -o names a screen. */
bool cli_output_is_screen(const cli *cli);

/* Opens what -o names, and catches signals. On failure there is nothing to close. */
cli_exit cli_output_open(cli_output *output, cli *cli, const txe_recorder_opts *opts);

/* The frame may still be on its way afterwards: flush before waiting for the next. */
cli_exit cli_output_write(cli_output *output, const txe_image *frame);
cli_exit cli_output_flush(cli_output *output);

/* Keeps a screen's picture up until a signal comes. Other outputs do not wait. */
void cli_output_linger(const cli_output *output);

/* Keeps the output if the command's `result` is CLI_DONE. Returns the command's exit status. */
cli_exit cli_output_close(cli_output *output, cli_exit result);

/* From now on SIGINT, SIGTERM and SIGHUP only set cli_interrupted(). Another, a second or more
 * after the first, ends a command that is stuck. */
void cli_catch_signals(void);
bool cli_interrupted(void);

/* A signal may cut it short. */
void cli_sleep(int milliseconds);

#endif
