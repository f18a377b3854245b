#include "io/feed.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "io/sources.h"

struct txe_feed {
    txe_feed_opts opts;
    pthread_t thread;
    bool started;
    int ready_fd, stop_fd;
    txe_fed_frame taken; /* The consumer's. */

    /* The thread's. `error` is the consumer's once `ending` is set. */
    txe_stream stream;
    txe_fed_frame filling;
    txe_error error;

    pthread_mutex_t lock; /* For the rest. */
    pthread_cond_t room;
    txe_fed_frame waiting;
    bool has_waiting, stopping;
    txe_status ending;
};

int txe_milliseconds_until(double time) {
    return (int)fmin(fmax(ceil((time - txe_seconds()) * 1000), 0), INT32_MAX);
}

bool txe_wait_readable(int fd, int timeout_ms) {
    double deadline = txe_seconds() + timeout_ms / 1000.0;
    struct pollfd watched = {.fd = fd, .events = POLLIN};
    int ready;
    while ((ready = poll(&watched, 1, timeout_ms)) < 0 && errno == EINTR)
        if (timeout_ms > 0)
            timeout_ms = txe_milliseconds_until(deadline);
    return ready > 0;
}

static void swap(txe_fed_frame *a, txe_fed_frame *b) {
    txe_fed_frame kept = *a;
    *a = *b;
    *b = kept;
}

/* Being told to stop looks like the end of the bytes. */
static ssize_t read_unless_stopped(void *user, void *bytes, size_t size) {
    const txe_feed *feed = user;
    for (;;) {
        struct pollfd fds[] = {{feed->stop_fd, POLLIN, 0}, {feed->opts.fd, POLLIN, 0}};
        int ready = poll(fds, TXE_COUNT(fds), -1);
        if (fds[0].revents)
            return 0;
        ssize_t count = ready < 0 ? -1 : read(feed->opts.fd, bytes, size);
        if (count >= 0 || (errno != EINTR && errno != EAGAIN))
            return count;
    }
}

static txe_status fill(txe_feed *feed, double start) {
    txe_fed_frame *next = &feed->filling;
    next->sequence = feed->stream.frames;
    TXE_TRY(txe_stream_next(&next->frame, &feed->stream));
    if (feed->opts.fps > 0)
        next->frame.fps = feed->opts.fps;
    if (feed->opts.live && feed->opts.is_file) {
        double fps = next->frame.fps > 0 ? next->frame.fps : TXE_USUAL_FPS;
        txe_wait_readable(feed->stop_fd,
                          txe_milliseconds_until(start + (double)next->sequence / fps));
    }
    next->time = txe_seconds();
    return TXE_OK;
}

/* Hands over the frame that was filled, or the stream's ending. False when the thread is done. */
static bool publish(txe_feed *feed, txe_status status) {
    pthread_mutex_lock(&feed->lock);
    while (status == TXE_OK && feed->has_waiting && !feed->opts.live && !feed->stopping)
        pthread_cond_wait(&feed->room, &feed->lock);
    if (status == TXE_OK) {
        swap(&feed->waiting, &feed->filling);
        feed->has_waiting = true;
    }
    feed->ending = status;
    eventfd_write(feed->ready_fd, 1);
    bool goes_on = status == TXE_OK && !feed->stopping;
    pthread_mutex_unlock(&feed->lock);
    return goes_on;
}

static void *run_thread(void *user) {
    txe_feed *feed = user;
    double start = txe_seconds();
    while (publish(feed, fill(feed, start)))
        continue;
    return nullptr;
}

/* Signals are for the program's own threads. */
static int start_deaf_thread(txe_feed *feed) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = pthread_create(&feed->thread, nullptr, run_thread, feed);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return failure;
}

txe_status txe_feed_start(txe_feed **out, const txe_feed_opts *opts, txe_error *error) {
    txe_feed *feed = *out = malloc(sizeof *feed);
    if (!feed)
        return txe_error_memory(error);
    *feed = (txe_feed){.opts = *opts,
                       .ready_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                       .stop_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                       .stream = {.read = read_unless_stopped,
                                  .user = feed,
                                  .error = &feed->error,
                                  .kind = opts->kind,
                                  .is_file = opts->is_file,
                                  .is_photo = opts->is_photo,
                                  .format.view = opts->raw},
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .room = PTHREAD_COND_INITIALIZER};
    if (feed->ready_fd >= 0 && feed->stop_fd >= 0) {
        errno = start_deaf_thread(feed);
        feed->started = errno == 0;
    }
    return feed->started ? TXE_OK : txe_error_errno(error, "cannot start a thread to read it");
}

void txe_feed_stop(txe_feed *feed) {
    if (!feed)
        return;
    if (feed->started) {
        pthread_mutex_lock(&feed->lock);
        feed->stopping = true;
        pthread_cond_signal(&feed->room);
        pthread_mutex_unlock(&feed->lock);
        eventfd_write(feed->stop_fd, 1);
        pthread_join(feed->thread, nullptr);
    }
    if (feed->ready_fd >= 0)
        close(feed->ready_fd);
    if (feed->stop_fd >= 0)
        close(feed->stop_fd);
    txe_buffer_free(&feed->taken.frame.bytes);
    txe_buffer_free(&feed->waiting.frame.bytes);
    txe_buffer_free(&feed->filling.frame.bytes);
    free(feed);
}

int txe_feed_fd(const txe_feed *feed) {
    return feed->ready_fd;
}

txe_status txe_feed_next(const txe_fed_frame **out, txe_feed *feed, int timeout_ms,
                         txe_error *error) {
    if (!txe_wait_readable(feed->ready_fd, timeout_ms))
        return txe_error_set(error, TXE_ERR_TIMEOUT, "no whole frame came in %d ms", timeout_ms);
    pthread_mutex_lock(&feed->lock);
    txe_status status = feed->has_waiting ? TXE_OK : feed->ending;
    if (feed->has_waiting)
        swap(&feed->taken, &feed->waiting);
    feed->has_waiting = false;
    if (feed->ending == TXE_OK)
        eventfd_read(feed->ready_fd, &(eventfd_t){0});
    pthread_cond_signal(&feed->room);
    pthread_mutex_unlock(&feed->lock);
    *out = &feed->taken;
    if (status == TXE_OK)
        return TXE_OK;
    return txe_error_set(error, status, "%s",
                         status == TXE_END ? "there are no more frames" : feed->error.message);
}
