/* A V4L2 device as a source of frames. */
#include "camera/v4l2_source.h"

#include <math.h>
#include <stdlib.h>

#include "camera/v4l2_decode.h"
#include "camera/v4l2_sharing.h"
#include "core/draw.h"
#include "shaders.h"

typedef struct {
    txe_v4l2 device;
    txe_v4l2_format format;
    txe_v4l2_settings settings;
    txe_v4l2_stream stream;

    bool native; /* The GPU converts the frames, which lie as `layout` says. */
    txe_v4l2_layout layout;
    txe_v4l2_decoder decoder;
    txe_v4l2_sharing sharing;
    int lent; /* The buffer that the GPU may still be reading, or -1. */

    uint64_t delivered;
} camera;

static void disconnect(txe_source *source) {
    camera *self = source->state;
    txe_v4l2_unshare(&self->sharing);
    txe_v4l2_stop(&self->stream);
    txe_v4l2_decoder_reset(&self->decoder);
    txe_v4l2_close(&self->device);
    source->fd = -1;
}

static txe_status adopt_format(txe_source *source) {
    camera *self = source->state;
    txe_v4l2_stream *stream = &self->stream;
    const txe_v4l2_format *format = &self->format;
    txe_v4l2_format_name(source->info.format, format->fourcc);
    self->native = txe_v4l2_layout_of(&self->layout, format);
    if (!self->native) {
        size_t stride = txe_v4l2_is_jpeg(format->fourcc) ? 0 : format->strides[0];
        size_t rows = stride * format->height;
        /* Some compressed formats claim a stride, but then the rows would not fit. */
        stream->least_bytes[0] = rows > 0 && rows <= format->sizes[0] ? rows : 1;
        source->info.width = format->width;
        source->info.height = format->height;
        source->info.stride = stride;
        return TXE_OK;
    }
    txe_view *view = &self->layout.view;
    for (int i = 0; i < self->layout.plane_count; i++) {
        txe_plane plane = txe_view_plane(view, i);
        stream->least_bytes[i] = self->layout.block_bytes[i];
        if (plane.stride < (size_t)plane.row_bytes || plane.stride > (size_t)TXE_MAX_SIDE * 4)
            return txe_fail(source->ctx, TXE_ERR_IO, "%s reports a stride of %zu for rows of %d",
                            self->device.path, plane.stride, plane.row_bytes);
    }
    txe_source_describe(source, view);
    source->info.stride = view->stride;
    return TXE_OK;
}

static txe_status start(txe_source *source) {
    camera *self = source->state;
    txe_error *error = txe_error_of(source->ctx);
    self->lent = -1;
    self->stream = (txe_v4l2_stream){.device = &self->device,
                                     .format = &self->format,
                                     .newest = source->opts.keep != TXE_KEEP_EVERY,
                                     .next_sequence = self->stream.next_sequence};
    txe_v4l2_format granted;
    TXE_TRY(txe_v4l2_negotiate(&granted, &source->info.fps, &self->device, &source->opts, error));
    self->format = granted;
    TXE_TRY(adopt_format(source));
    TXE_TRY(txe_v4l2_restore_controls(&self->device, &self->settings, error));
    source->info.zero_copy = self->native && txe_v4l2_start_shared(&self->sharing, source->ctx,
                                                                   &self->stream, &self->layout);
    if (!source->info.zero_copy) {
        TXE_TRY(txe_v4l2_map_buffers(&self->stream, false, error));
        TXE_TRY(txe_v4l2_start(&self->stream, error));
    }
    source->fd = self->stream.ready;
    return TXE_OK;
}

static txe_status open_camera(txe_source *source) {
    camera *self = source->state = calloc(1, sizeof *self);
    if (!self)
        return txe_fail_memory(source->ctx);
    source->info.live = source->info.device = true;
    TXE_TRY(txe_v4l2_open(&self->device, source->name, txe_error_of(source->ctx)));
    return start(source);
}

static void close_camera(txe_source *source) {
    disconnect(source);
    free(source->state);
}

static txe_status reopen_camera(txe_source *source) {
    camera *self = source->state;
    disconnect(source);
    TXE_TRY(txe_v4l2_find_again(&self->device, source->name, self->format.fourcc,
                                txe_error_of(source->ctx)));
    txe_status status = start(source);
    if (status != TXE_OK)
        disconnect(source);
    return status;
}

static uint8_t *block_of(const camera *self, const txe_v4l2_frame *frame, int block) {
    return self->stream.blocks[frame->index][block].bytes + frame->offsets[block];
}

static txe_status decode(txe_image *dst, txe_source *source, const txe_v4l2_frame *frame) {
    camera *self = source->state;
    txe_view view;
    TXE_TRY(txe_v4l2_decode(&view, &self->decoder, source, &self->device, &self->format,
                            block_of(self, frame, 0), frame->sizes[0]));
    return txe_source_upload(dst, source, &view);
}

static txe_status convert(txe_image *dst, txe_source *source, const txe_v4l2_frame *frame) {
    camera *self = source->state;
    txe_shared *shared = self->sharing.buffers[frame->index];
    if (shared && !frame->offsets[0] && !frame->offsets[1] && !frame->offsets[2]) {
        self->lent = frame->index;
        txe_status status = txe_shared_read(dst, shared, source->opts.grey);
        source->info.zero_copy = txe_shared_is_direct(shared);
        return status;
    }
    txe_view view = self->layout.view;
    for (int i = 0; i < self->layout.plane_count; i++)
        *(i ? &view.chroma[i - 1] : &view.pixels) =
            block_of(self, frame, self->layout.planes[i].block) + self->layout.planes[i].offset;
    source->info.zero_copy = false;
    return txe_source_upload(dst, source, &view);
}

/* HDMI capture can send RGB from 16 to 235, which a view cannot describe. */
static txe_status stretch_limited_rgb(txe_image *image, txe_source *source) {
    const txe_view *view = &((camera *)source->state)->layout.view;
    if (view->range != TXE_RANGE_LIMITED ||
        txe_layout_describe(view->layout)->family != TXE_FAMILY_RGB)
        return TXE_OK;
    source->info.range = TXE_RANGE_LIMITED;
    return txe_map(image, image,
                   (txe_pixel_function){&txe_shader_rescale, {255.0F / 219, -16 * 255.0F / 219}});
}

static txe_status deliver(txe_image *dst, txe_source *source, const txe_v4l2_frame *frame) {
    camera *self = source->state;
    txe_status status = self->native ? convert(dst, source, frame) : decode(dst, source, frame);
    if (self->lent < 0)
        txe_v4l2_give_back(&self->stream, frame->index);
    TXE_TRY(status);
    if (self->native)
        TXE_TRY(stretch_limited_rgb(dst, source));
    if (self->delivered++ == 0)
        txe_explain(source->ctx, "%s frames are %s", source->info.format,
                    source->info.zero_copy ? "read by the GPU where they lie"
                    : self->native         ? "uploaded as they come"
                                           : "decoded on the CPU");
    source->frame =
        (txe_frame_info){frame->time, frame->sequence, frame->sequence + 1 - self->delivered};
    return TXE_OK;
}

/* The GPU has had a whole frame's time, so this seldom waits. */
static txe_status return_lent_buffer(camera *self) {
    if (self->lent < 0)
        return TXE_OK;
    TXE_TRY(txe_shared_wait(self->sharing.buffers[self->lent]));
    txe_v4l2_give_back(&self->stream, self->lent);
    self->lent = -1;
    return TXE_OK;
}

static txe_status check_connected(const txe_source *source) {
    if (source->fd >= 0)
        return TXE_OK;
    return txe_fail(source->ctx, TXE_ERR_DISCONNECTED, "%s has gone, and has not been reopened",
                    source->name);
}

static txe_status read_camera(txe_image *dst, txe_source *source, int timeout_ms) {
    camera *self = source->state;
    double deadline = timeout_ms < 0 ? INFINITY : txe_seconds() + timeout_ms * 1e-3;
    TXE_TRY(check_connected(source));
    TXE_TRY(return_lent_buffer(self));
    txe_error *error = txe_error_of(source->ctx);
    bool undecodable = false;
    for (int late = 0; late < self->stream.buffer_count; late += txe_seconds() >= deadline) {
        txe_v4l2_frame frame;
        txe_error why;
        txe_status status = txe_v4l2_take(&frame, &self->stream, deadline, &why);
        if (status == TXE_ERR_TIMEOUT && undecodable)
            break;
        /* While we hold the node, a camera that comes back cannot have its old name. */
        if (status == TXE_ERR_DISCONNECTED)
            disconnect(source);
        if (status != TXE_OK)
            return txe_error_set(error, status, "%s", why.message);
        status = deliver(dst, source, &frame);
        if (status != TXE_ERR_DATA)
            return status;
        undecodable = true;
    }
    return txe_error_set(error, TXE_ERR_TIMEOUT, "%s sent only damaged frames: %s",
                         self->device.path, error->message);
}

static txe_status set_control(txe_source *source, const char *name, const char *value) {
    camera *self = source->state;
    TXE_TRY(check_connected(source));
    return txe_v4l2_set_control(&self->device, &self->settings, name, value,
                                txe_error_of(source->ctx));
}

static txe_status get_control(int64_t *value, txe_source *source, const char *name) {
    camera *self = source->state;
    TXE_TRY(check_connected(source));
    return txe_v4l2_get_control(value, &self->device, name, txe_error_of(source->ctx));
}

const txe_source_type txe_v4l2_source = {
    .open = open_camera,
    .close = close_camera,
    .read = read_camera,
    .reopen = reopen_camera,
    .set_control = set_control,
    .get_control = get_control,
};
