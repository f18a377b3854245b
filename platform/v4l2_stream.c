#include "platform/v4l2_stream.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <unistd.h>

/* One with the reader, one waiting for it, and three with the driver. */
enum {
    BUFFERS = 5
};

/* A buffer in the terms of the multi-planar API, whichever the device speaks. */
typedef struct {
    struct v4l2_buffer head;
    struct v4l2_plane planes[VIDEO_MAX_PLANES];
} buffer_record;

static int exchange(const txe_v4l2_stream *stream, unsigned long call, buffer_record *record) {
    struct v4l2_buffer *head = &record->head;
    struct v4l2_plane *first = &record->planes[0];
    head->type = stream->device->type;
    head->memory = stream->memory;
    if (V4L2_TYPE_IS_MULTIPLANAR(head->type)) {
        head->m.planes = record->planes;
        head->length = stream->format->plane_count;
        return txe_v4l2_call(stream->device, call, head);
    }
    head->m.fd = first->m.fd;
    head->length = first->length;
    int result = txe_v4l2_call(stream->device, call, head);
    *first = (struct v4l2_plane){
        .bytesused = head->bytesused, .length = head->length, .m.mem_offset = head->m.offset};
    return result;
}

static txe_status request_buffers(txe_v4l2_stream *stream, enum v4l2_memory memory,
                                  txe_error *error) {
    struct v4l2_requestbuffers request = {
        .count = BUFFERS, .type = stream->device->type, .memory = memory};
    if (txe_v4l2_call(stream->device, VIDIOC_REQBUFS, &request) < 0)
        return txe_v4l2_failure(stream->device, "get buffers from", error);
    stream->memory = memory;
    stream->buffer_count = txe_min((int)request.count, VIDEO_MAX_FRAME);
    for (int i = 0; i < stream->buffer_count; i++)
        for (int plane = 0; plane < TXE_MAX_PLANES; plane++)
            stream->blocks[i][plane] = (txe_v4l2_block){.dmabuf = -1};
    if (stream->buffer_count < 2)
        return txe_error_set(error, TXE_ERR_MEMORY,
                             "%s has no memory for two frames; ask for a smaller size",
                             stream->device->path);
    return TXE_OK;
}

static txe_status map_block(txe_v4l2_stream *stream, int index, int plane, int fd,
                            const struct v4l2_plane *where, txe_error *error) {
    if (where->length < stream->least_bytes[plane])
        return txe_error_set(error, TXE_ERR_IO, "%s gives buffers of %u bytes for frames of %zu",
                             stream->device->path, where->length, stream->least_bytes[plane]);
    void *bytes =
        mmap(nullptr, where->length, PROT_READ | PROT_WRITE, MAP_SHARED, fd, where->m.mem_offset);
    if (bytes == MAP_FAILED)
        return txe_v4l2_failure(stream->device, "map the buffers of", error);
    stream->blocks[index][plane].bytes = bytes;
    stream->blocks[index][plane].size = where->length;
    return TXE_OK;
}

static txe_status export_block(txe_v4l2_stream *stream, int index, int plane, txe_error *error) {
    struct v4l2_exportbuffer request = {
        .type = stream->device->type, .index = index, .plane = plane, .flags = O_RDWR | O_CLOEXEC};
    if (txe_v4l2_call(stream->device, VIDIOC_EXPBUF, &request) < 0)
        return txe_v4l2_failure(stream->device, "export the buffers of", error);
    stream->blocks[index][plane].dmabuf = request.fd;
    return TXE_OK;
}

txe_status txe_v4l2_map_buffers(txe_v4l2_stream *stream, bool exported, txe_error *error) {
    TXE_TRY(request_buffers(stream, V4L2_MEMORY_MMAP, error));
    for (int i = 0; i < stream->buffer_count; i++) {
        buffer_record record = {.head.index = i};
        if (exchange(stream, VIDIOC_QUERYBUF, &record) < 0)
            return txe_v4l2_failure(stream->device, "find the buffers of", error);
        for (int plane = 0; plane < stream->format->plane_count; plane++) {
            TXE_TRY(map_block(stream, i, plane, stream->device->fd, &record.planes[plane], error));
            if (exported)
                TXE_TRY(export_block(stream, i, plane, error));
        }
    }
    return TXE_OK;
}

txe_status txe_v4l2_lend_buffers(txe_v4l2_stream *stream,
                                 txe_status (*allocate)(int *dmabuf, size_t size, txe_error *),
                                 txe_error *error) {
    TXE_TRY(request_buffers(stream, V4L2_MEMORY_DMABUF, error));
    for (int i = 0; i < stream->buffer_count; i++) {
        for (int plane = 0; plane < stream->format->plane_count; plane++) {
            int *dmabuf = &stream->blocks[i][plane].dmabuf;
            struct v4l2_plane whole = {.length = stream->format->sizes[plane]};
            TXE_TRY(allocate(dmabuf, whole.length, error));
            TXE_TRY(map_block(stream, i, plane, *dmabuf, &whole, error));
        }
    }
    return TXE_OK;
}

static bool enqueue(txe_v4l2_stream *stream, int index) {
    buffer_record record = {.head.index = index};
    for (int i = 0; stream->memory == V4L2_MEMORY_DMABUF && i < stream->format->plane_count; i++)
        record.planes[i] = (struct v4l2_plane){.length = stream->blocks[index][i].size,
                                               .m.fd = stream->blocks[index][i].dmabuf};
    if (exchange(stream, VIDIOC_QBUF, &record) < 0 && !stream->failure)
        stream->failure = errno;
    return !stream->failure;
}

/* Some drivers leave their count at 0, and some restart it. */
static uint64_t count_frame(txe_v4l2_stream *stream, uint32_t driver_sequence) {
    uint32_t missed = driver_sequence - stream->driver_sequence - 1;
    if (stream->has_sequence && missed < INT32_MAX)
        stream->next_sequence += missed;
    stream->has_sequence = true;
    stream->driver_sequence = driver_sequence;
    return stream->next_sequence++;
}

static double time_of(const struct v4l2_buffer *head) {
    double stamp = (double)head->timestamp.tv_sec + (double)head->timestamp.tv_usec * 1e-6;
    bool monotonic =
        (head->flags & V4L2_BUF_FLAG_TIMESTAMP_MASK) == V4L2_BUF_FLAG_TIMESTAMP_MONOTONIC;
    return monotonic && stamp > 0 ? stamp : txe_seconds();
}

/* False if the frame is damaged or short. */
static bool describe(txe_v4l2_frame *frame, txe_v4l2_stream *stream, const buffer_record *record) {
    *frame = (txe_v4l2_frame){.index = (int)record->head.index,
                              .time = time_of(&record->head),
                              .sequence = count_frame(stream, record->head.sequence)};
    for (int i = 0; i < stream->format->plane_count; i++) {
        const struct v4l2_plane *plane = &record->planes[i];
        if (plane->bytesused > stream->blocks[frame->index][i].size ||
            plane->bytesused < (uint64_t)plane->data_offset + stream->least_bytes[i])
            return false;
        frame->offsets[i] = plane->data_offset;
        frame->sizes[i] = plane->bytesused - plane->data_offset;
    }
    return !(record->head.flags & V4L2_BUF_FLAG_ERROR);
}

/* Moves what the driver has finished to `waiting`. `events` is what a poll of the device saw. */
static void collect(txe_v4l2_stream *stream, int events) {
    for (int i = 0; i < stream->buffer_count && !stream->failure; i++) {
        if (stream->waiting.index >= 0 && !stream->newest)
            return;
        buffer_record record = {};
        txe_v4l2_frame frame;
        if (exchange(stream, VIDIOC_DQBUF, &record) < 0) {
            if (errno != EAGAIN)
                stream->failure = errno;
            else if (events & (POLLERR | POLLHUP | POLLNVAL))
                stream->failure = EIO;
            return;
        }
        if (describe(&frame, stream, &record)) {
            if (stream->waiting.index >= 0)
                enqueue(stream, stream->waiting.index);
            stream->waiting = frame;
            stream->damaged = 0;
        } else {
            enqueue(stream, frame.index);
            stream->damaged++;
        }
    }
}

/* Makes `ready` tell the truth, and unlocks. */
static void publish(txe_v4l2_stream *stream) {
    eventfd_t count;
    if (stream->newest && (stream->waiting.index >= 0 || stream->failure))
        eventfd_write(stream->ready, 1);
    else if (stream->newest)
        eventfd_read(stream->ready, &count);
    pthread_mutex_unlock(&stream->lock);
}

static void *keep_moving(void *argument) {
    txe_v4l2_stream *stream = argument;
    for (bool failed = false; !failed;) {
        struct pollfd fds[] = {{stream->device->fd, POLLIN, 0}, {stream->stop, POLLIN, 0}};
        if (poll(fds, 2, -1) > 0 && fds[1].revents)
            break;
        pthread_mutex_lock(&stream->lock);
        collect(stream, fds[0].revents);
        failed = stream->failure;
        publish(stream);
    }
    return nullptr;
}

static txe_status start_thread(txe_v4l2_stream *stream, txe_error *error) {
    stream->ready = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    stream->stop = eventfd(0, EFD_CLOEXEC);
    if (stream->ready >= 0 && stream->stop >= 0) {
        /* Signals are for the program's own threads. */
        sigset_t all, before;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &before);
        int result = pthread_create(&stream->thread, nullptr, keep_moving, stream);
        pthread_sigmask(SIG_SETMASK, &before, nullptr);
        stream->has_thread = result == 0;
        errno = result;
    }
    return stream->has_thread ? TXE_OK : txe_error_errno(error, "cannot start a thread");
}

txe_status txe_v4l2_start(txe_v4l2_stream *stream, txe_error *error) {
    stream->waiting.index = -1;
    stream->failure = 0;
    for (int i = 0; i < stream->buffer_count; i++)
        if (!enqueue(stream, i))
            return txe_v4l2_failure(stream->device, "give buffers to", error);
    if (txe_v4l2_call(stream->device, VIDIOC_STREAMON, &(int){stream->device->type}) < 0)
        return txe_v4l2_failure(stream->device, "start", error);
    stream->streaming = true;
    stream->ready = stream->device->fd;
    pthread_mutex_init(&stream->lock, nullptr);
    return stream->newest ? start_thread(stream, error) : TXE_OK;
}

static void close_if_open(int fd) {
    if (fd >= 0)
        close(fd);
}

void txe_v4l2_stop(txe_v4l2_stream *stream) {
    if (stream->has_thread) {
        eventfd_write(stream->stop, 1);
        pthread_join(stream->thread, nullptr);
    }
    if (stream->streaming && stream->newest) {
        close_if_open(stream->ready);
        close_if_open(stream->stop);
    }
    if (stream->streaming) {
        pthread_mutex_destroy(&stream->lock);
        txe_v4l2_call(stream->device, VIDIOC_STREAMOFF, &(int){stream->device->type});
    }
    for (int i = 0; i < stream->buffer_count; i++) {
        for (int plane = 0; plane < TXE_MAX_PLANES; plane++) {
            txe_v4l2_block *block = &stream->blocks[i][plane];
            if (block->bytes)
                munmap(block->bytes, block->size);
            close_if_open(block->dmabuf);
        }
    }
    if (stream->memory)
        txe_v4l2_call(
            stream->device, VIDIOC_REQBUFS,
            &(struct v4l2_requestbuffers){.type = stream->device->type, .memory = stream->memory});
    stream->has_thread = stream->streaming = stream->has_sequence = false;
    stream->buffer_count = 0;
    stream->memory = 0;
}

static txe_status explain_failure(const txe_v4l2 *device, int number, txe_error *error) {
    errno = number;
    if (number == ENODEV)
        return txe_v4l2_failure(device, "read", error);
    return txe_error_set(error, TXE_ERR_DISCONNECTED, "%s has stopped streaming: %s", device->path,
                         strerror(number));
}

static txe_status explain_silence(const txe_v4l2 *device, unsigned damaged, txe_error *error) {
    if (damaged)
        return txe_error_set(
            error, TXE_ERR_TIMEOUT,
            "the last %u frames from %s were damaged or short; check its cable, or "
            "ask for a smaller size",
            damaged, device->path);
    return txe_error_set(error, TXE_ERR_TIMEOUT, "no frame came from %s in time%s", device->path,
                         txe_v4l2_advice(device));
}

txe_status txe_v4l2_take(txe_v4l2_frame *frame, txe_v4l2_stream *stream, double deadline,
                         txe_error *error) {
    for (struct pollfd ready = {stream->ready, POLLIN, 0};;) {
        pthread_mutex_lock(&stream->lock);
        collect(stream, ready.revents);
        *frame = stream->waiting;
        stream->waiting.index = -1;
        int failure = stream->failure;
        unsigned damaged = stream->damaged;
        publish(stream);
        if (failure)
            return explain_failure(stream->device, failure, error);
        if (frame->index >= 0)
            return TXE_OK;
        double left = deadline - txe_seconds();
        if (left <= 0)
            return explain_silence(stream->device, damaged, error);
        if (poll(&ready, 1, (int)ceil(fmin(left, 3600) * 1000)) < 0 && errno != EINTR)
            return txe_error_errno(error, "cannot wait for %s", stream->device->path);
    }
}

void txe_v4l2_give_back(txe_v4l2_stream *stream, int index) {
    pthread_mutex_lock(&stream->lock);
    enqueue(stream, index);
    publish(stream);
}
