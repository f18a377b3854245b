/* A thread that reads a stream one frame ahead. It lets reading overlap the GPU's work, and it
 * keeps a live pipe drained, so that old frames never pile up in the program that writes it. */
#ifndef TXE_FEED_H
#define TXE_FEED_H

#include "io/stream.h"

typedef struct txe_feed txe_feed;

typedef struct {
    txe_stream_frame frame;
    uint64_t sequence;
    double time; /* When its last byte came. */
} txe_fed_frame;

typedef struct {
    int fd; /* Borrowed. */
    txe_stream_kind kind;
    txe_view raw;
    bool is_file, is_photo; /* As in txe_stream. */
    bool live;  /* A new frame replaces one that waits. A file is then played at its rate. */
    double fps; /* In place of the stream's own, unless it is 0. */
} txe_feed_opts;

/* Stop it even if this fails. */
txe_status txe_feed_start(txe_feed **out, const txe_feed_opts *opts, txe_error *error);
void txe_feed_stop(txe_feed *feed);

/* Polls as readable while txe_feed_next() would not wait. */
int txe_feed_fd(const txe_feed *feed);

/* The frame is valid until the next call. After the last, every call tells how the stream ended. */
txe_status txe_feed_next(const txe_fed_frame **out, txe_feed *feed, int timeout_ms,
                         txe_error *error);

#endif
