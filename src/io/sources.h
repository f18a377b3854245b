/* The kinds of camera that this library adds. */
#ifndef TXE_IO_SOURCES_H
#define TXE_IO_SOURCES_H

#include "camera/source.h"

#define TXE_SCENE_NAME "test:"

enum {
    TXE_USUAL_FPS = 30
};

extern const txe_source_type txe_scene_source;  /* The built-in scene. */
extern const txe_source_type txe_stream_source; /* Files and pipes. */

/* How long until a time of txe_seconds(); 0 if it has passed. */
int txe_milliseconds_until(double time);

/* Waits until `fd` is readable, through any signals. A negative timeout has no limit. */
bool txe_wait_readable(int fd, int timeout_ms);

#endif
