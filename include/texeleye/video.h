/* Frames out to files and pipes. This header belongs to the second library, texeleye-io.
 * Frames come in through <texeleye/camera.h>; docs/files.md is the manual for both. */
#ifndef TEXELEYE_VIDEO_H
#define TEXELEYE_VIDEO_H

#include <texeleye/image.h>

TXE_BEGIN_API

typedef struct txe_recorder txe_recorder;

typedef struct {
    double fps;   /* For a Y4M header. 0 is 30. */
    bool rewrite; /* A single picture is written with every frame, not only with the last. */
} txe_recorder_opts;

txe_recorder_opts txe_recorder_defaults(void);

/* The name says what is written. On failure *out is NULL.
 *
 *     out.png, .jpg, .pgm, .ppm, .pnm   a picture of the last frame
 *     out%04d.png                       a picture of each frame, numbered from 0
 *     out.y4m                           a video, which takes that name when it is closed
 *     -, a FIFO or a device             a Y4M stream; "-" is standard output
 *
 * A program that writes to a pipe should ignore SIGPIPE, to get TXE_ERR_DISCONNECTED instead. */
txe_status txe_recorder_open(txe_recorder **out, txe_context *ctx, const char *name,
                             const txe_recorder_opts *opts);

/* Starts to bring the frame back, and meanwhile writes the one before it. `frame` may be
 * overwritten at once. */
txe_status txe_recorder_write(txe_recorder *recorder, const txe_image *frame);

/* Writes the frame that is on its way. Call it before waiting for a camera, and the overlap
 * costs no latency. */
txe_status txe_recorder_flush(txe_recorder *recorder);

/* Each of the next three ends the recorder and frees it, and accepts NULL. */

/* Puts the output in place of any file of its name. If writing has failed, it salvages instead. */
txe_status txe_recorder_close(txe_recorder *recorder);

/* After a failure: keeps a video's whole frames, and tells the context's `warn` where they are.
 * A file that had the name before keeps it. */
void txe_recorder_salvage(txe_recorder *recorder);

/* Removes the video. The finished pictures of a series stay. */
void txe_recorder_discard(txe_recorder *recorder);

TXE_END_API
#endif
