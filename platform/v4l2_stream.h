/* The buffers of a capture node, and the frames that arrive in them. */
#ifndef TXE_PLATFORM_V4L2_STREAM_H
#define TXE_PLATFORM_V4L2_STREAM_H

#include <pthread.h>

#include "platform/v4l2.h"

typedef struct {
    uint8_t *bytes;
    size_t size;
    int dmabuf; /* -1 if the block is not shared. */
} txe_v4l2_block;

typedef struct {
    int index; /* Of its buffer; -1 for no frame. */
    size_t offsets[TXE_MAX_PLANES], sizes[TXE_MAX_PLANES];
    double time;
    uint64_t sequence;
} txe_v4l2_frame;

typedef struct {
    /* The owner sets these, and zeroes the rest. */
    const txe_v4l2 *device;
    const txe_v4l2_format *format;
    size_t least_bytes[TXE_MAX_PLANES]; /* A frame with fewer is dropped. */
    bool newest;
    uint64_t next_sequence;

    enum v4l2_memory memory;
    int buffer_count;
    txe_v4l2_block blocks[VIDEO_MAX_FRAME][TXE_MAX_PLANES];

    /* A full queue makes the driver drop the new frames and keep the old. So for the newest frame
     * a thread keeps the queue moving, and signals `ready`. Otherwise that is the device itself. */
    int ready, stop;
    bool streaming, has_thread;
    pthread_t thread;

    pthread_mutex_t lock; /* For what follows, and for next_sequence. */
    txe_v4l2_frame waiting;
    bool has_sequence;
    uint32_t driver_sequence;
    unsigned damaged; /* Since the last whole frame. */
    int failure;      /* The errno that ended the stream. */
} txe_v4l2_stream;

/* Maps the driver's own buffers, and if asked also exports them as dma-bufs. */
txe_status txe_v4l2_map_buffers(txe_v4l2_stream *stream, bool exported, txe_error *error);

/* Has the driver capture into dma-bufs that `allocate` makes. */
txe_status txe_v4l2_lend_buffers(txe_v4l2_stream *stream,
                                 txe_status (*allocate)(int *dmabuf, size_t size, txe_error *),
                                 txe_error *error);

txe_status txe_v4l2_start(txe_v4l2_stream *stream, txe_error *error);

/* Undoes any part of the above, after which it may be done again. */
void txe_v4l2_stop(txe_v4l2_stream *stream);

/* Waits for a whole frame until `deadline`, a time like txe_seconds()'s or INFINITY. */
txe_status txe_v4l2_take(txe_v4l2_frame *frame, txe_v4l2_stream *stream, double deadline,
                         txe_error *error);

/* If the driver refuses the buffer, the next take says so. */
void txe_v4l2_give_back(txe_v4l2_stream *stream, int index);

#endif
