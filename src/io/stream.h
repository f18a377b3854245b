/* Cuts bytes into frames: Y4M, MJPEG, raw frames, or one picture. No GPU and no threads. */
#ifndef TXE_STREAM_H
#define TXE_STREAM_H

#include <sys/types.h>

#include "base/buffer.h"
#include "io/y4m.h"

typedef enum {
    TXE_STREAM_UNKNOWN, /* The first bytes will tell. */
    TXE_STREAM_Y4M,
    TXE_STREAM_MJPEG,
    TXE_STREAM_RAW,
    TXE_STREAM_PICTURE,
} txe_stream_kind;

typedef struct {
    txe_stream_kind kind;
    txe_buffer bytes;
    size_t size;
    txe_view view; /* Of the bytes, unless they are compressed. */
    double fps;    /* 0 if the stream does not say. */
} txe_stream_frame;

typedef struct {
    /* The caller sets these, and zeroes the rest. */
    ssize_t (*read)(void *user, void *bytes, size_t size); /* As read(2). */
    void *user;
    txe_error *error;
    txe_stream_kind kind;
    bool is_file;          /* Only a file may be a PNG or PNM picture. */
    bool is_photo;         /* A JPEG is one picture, whatever follows it. */
    txe_y4m_header format; /* The caller fills in its view for raw frames. */

    int64_t frames;
    int read_errno;
    size_t at, end;
    uint8_t ahead[1 << 14];
} txe_stream;

/* Reuses the frame's memory. TXE_END if the bytes end between frames. */
txe_status txe_stream_next(txe_stream_frame *frame, txe_stream *stream);

#endif
