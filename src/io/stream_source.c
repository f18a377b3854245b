/* Files and pipes as cameras. */
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/context.h"
#include "io/feed.h"
#include "io/output.h"
#include "io/picture.h"
#include "io/sources.h"

enum {
    MAX_RAW_FRAME = 1 << 30
};

typedef struct {
    int fd;
    bool is_file;
    txe_feed *feed;
    const txe_fed_frame *first; /* A file's first frame is read when it is opened. */
    txe_picture decoded;
    uint64_t delivered;
} stream_state;

static txe_status describe_raw(txe_view *raw, const txe_camera_opts *opts, txe_error *error) {
    txe_layout layout;
    if (!txe_layout_from_name(&layout, opts->format))
        return txe_error_set(error, TXE_ERR_ARGUMENT,
                             "there is no format '%s'; there are mjpeg, grey, yuv420, yuv422, "
                             "yuv444, nv12, nv21, yuyv, uyvy, rgb24, bgr24, rgba, bgra and more",
                             opts->format);
    if (!opts->width)
        return txe_error_set(error, TXE_ERR_ARGUMENT, "raw %s frames need a size (--size WxH)",
                             opts->format);
    size_t row = txe_view_of(nullptr, layout, opts->width, opts->height, 0).stride;
    if (opts->stride && opts->stride < row)
        return txe_error_set(error, TXE_ERR_ARGUMENT,
                             "a stride of %zu is less than the %zu bytes in a row of %d %s pixels",
                             opts->stride, row, opts->width, opts->format);
    if ((uint64_t)opts->stride * opts->height > MAX_RAW_FRAME)
        return txe_error_set(error, TXE_ERR_LIMIT,
                             "a stride of %zu makes a frame larger than the limit of %d MiB",
                             opts->stride, MAX_RAW_FRAME >> 20);
    *raw = txe_view_of(nullptr, layout, opts->width, opts->height, opts->stride);
    return TXE_OK;
}

static txe_status expect_kind(txe_feed_opts *feed, const txe_source *source) {
    const char *format = source->opts.format;
    if (format ? strcasecmp(format, "mjpeg") == 0 || strcasecmp(format, "mjpg") == 0
               : txe_has_extension(source->name, "mjpeg mjpg")) {
        feed->kind = TXE_STREAM_MJPEG;
    } else if (format && strcasecmp(format, "y4m") != 0) {
        feed->kind = TXE_STREAM_RAW;
        return describe_raw(&feed->raw, &source->opts, txe_error_of(source->ctx));
    }
    return TXE_OK;
}

/* Opening never waits, not even for a FIFO's writer. */
static txe_status open_descriptor(stream_state *state, const char *name, txe_error *error) {
    state->fd = strcmp(name, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                       : open(name, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    struct stat file;
    if (state->fd < 0 || fstat(state->fd, &file) != 0)
        return txe_error_errno(error, "cannot open it");
    if (isatty(state->fd))
        return txe_error_set(error, TXE_ERR_IO, "it is a terminal; pipe frames in, or name a file");
    state->is_file = S_ISREG(file.st_mode) || S_ISDIR(file.st_mode);
    txe_widen_pipe(state->fd);
    return TXE_OK;
}

static void describe(txe_source *source, const txe_stream_frame *frame) {
    txe_camera_info *info = &source->info;
    txe_view view = frame->view;
    info->fps = frame->fps;
    info->stride = view.stride;
    info->still = frame->kind == TXE_STREAM_PICTURE;
    snprintf(info->format, sizeof info->format, "%s",
             view.width    ? txe_layout_name(view.layout)
             : info->still ? "picture"
                           : "mjpeg");
    if (view.width)
        txe_source_describe(source, &view);
}

static txe_status start(txe_source *source, stream_state *state) {
    txe_error *error = txe_error_of(source->ctx);
    txe_feed_opts feed = {.live = source->opts.keep == TXE_KEEP_NEWEST, .fps = source->opts.fps};
    TXE_TRY(expect_kind(&feed, source));
    TXE_TRY(open_descriptor(state, source->name, error));
    feed.fd = state->fd;
    feed.is_file = state->is_file;
    feed.is_photo = txe_picture_format_of(source->name);
    TXE_TRY(txe_feed_start(&state->feed, &feed, error));
    source->info.live = feed.live;
    source->info.fps = feed.fps;
    if (feed.live || !feed.is_file)
        source->fd = txe_feed_fd(state->feed);
    if (feed.kind == TXE_STREAM_RAW)
        describe(source, &(txe_stream_frame){.view = feed.raw, .fps = feed.fps});
    if (source->fd >= 0)
        return TXE_OK;
    txe_status status = txe_feed_next(&state->first, state->feed, -1, error);
    if (status == TXE_OK)
        describe(source, &state->first->frame);
    return status == TXE_END ? txe_error_set(error, TXE_ERR_DATA, "it has no frames") : status;
}

static txe_status name_the_source(const txe_source *source, txe_status status) {
    if (status != TXE_OK)
        txe_error_format(txe_error_of(source->ctx), "%s: %s",
                         strcmp(source->name, "-") == 0 ? "standard input" : source->name,
                         txe_message(source->ctx));
    return status;
}

static txe_status open_stream(txe_source *source) {
    stream_state *state = source->state = malloc(sizeof *state);
    if (!state)
        return txe_fail_memory(source->ctx);
    *state = (stream_state){.fd = -1};
    return name_the_source(source, start(source, state));
}

static void close_stream(txe_source *source) {
    stream_state *state = source->state;
    txe_feed_stop(state->feed);
    if (state->fd >= 0)
        close(state->fd);
    txe_picture_free(&state->decoded);
    free(state);
}

/* A photo is decoded in colour even for a grey pipeline, so that it gives what `gray` gives. */
static txe_status view_of_frame(txe_view *view, txe_source *source, const txe_fed_frame *fed) {
    stream_state *state = source->state;
    const txe_stream_frame *frame = &fed->frame;
    *view = frame->view;
    if (view->pixels)
        return TXE_OK;
    bool is_video = frame->kind == TXE_STREAM_MJPEG;
    txe_status status = txe_picture_decode(
        &state->decoded, frame->bytes.data, frame->size,
        is_video && source->opts.grey ? TXE_PICTURE_LUMA_WILL_DO : 0, txe_error_of(source->ctx));
    if (status != TXE_OK && is_video)
        return txe_fail(source->ctx, status, "frame %" PRIu64 ": %s", fed->sequence,
                        txe_message(source->ctx));
    *view = txe_picture_view(&state->decoded);
    return status;
}

static txe_status deliver(txe_image *dst, txe_source *source, const txe_fed_frame *fed,
                          const txe_view *view) {
    stream_state *state = source->state;
    const txe_camera_opts *opts = &source->opts;
    if (!state->delivered && opts->width &&
        (opts->width != view->width || opts->height != view->height))
        txe_warn(source->ctx, "the input is %dx%d, not %dx%d; the resize stage changes a size",
                 view->width, view->height, opts->width, opts->height);
    describe(source, &fed->frame);
    TXE_TRY(txe_source_upload(dst, source, view));
    source->frame = (txe_frame_info){.time = source->info.live ? fed->time : 0,
                                     .sequence = fed->sequence,
                                     .dropped = fed->sequence - state->delivered++};
    return TXE_OK;
}

static txe_status read_frame(txe_image *dst, txe_source *source, int timeout_ms) {
    stream_state *state = source->state;
    double deadline = txe_seconds() + timeout_ms / 1000.0;
    for (int wait_ms = source->fd < 0 ? -1 : timeout_ms;;) {
        const txe_fed_frame *fed = state->first;
        state->first = nullptr;
        if (!fed)
            TXE_TRY(txe_feed_next(&fed, state->feed, wait_ms, txe_error_of(source->ctx)));
        txe_view view;
        txe_status status = view_of_frame(&view, source, fed);
        if (status == TXE_OK)
            return deliver(dst, source, fed, &view);
        /* A live source passes over a damaged frame, as a camera does. */
        if (status != TXE_ERR_DATA || !source->info.live || fed->frame.kind != TXE_STREAM_MJPEG)
            return status;
        if (wait_ms >= 0 && !(wait_ms = txe_milliseconds_until(deadline)))
            return TXE_ERR_TIMEOUT;
    }
}

static txe_status read_stream(txe_image *dst, txe_source *source, int timeout_ms) {
    return name_the_source(source, read_frame(dst, source, timeout_ms));
}

const txe_source_type txe_stream_source = {
    .open = open_stream,
    .close = close_stream,
    .read = read_stream,
};
