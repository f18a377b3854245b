/* The built-in scene as a camera. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <texeleye/filter.h>

#include "base/layout.h"
#include "camera/scene.h"
#include "io/sources.h"

enum {
    USUAL_WIDTH = 640,
    USUAL_HEIGHT = 480
};

typedef struct {
    uint64_t next;
    double start;      /* When a live scene's frame 0 was due. */
    txe_buffer pixels; /* For a scene that is larger than a texture. */
} scene;

/* Past the texture limit, parts meet on the host and go up again as a photo of that size would. */
static txe_status draw_in_parts(txe_image *dst, txe_image *part, txe_source *source,
                                uint64_t frame) {
    scene *state = source->state;
    int side = txe_context_info(source->ctx).max_texture_size;
    txe_view whole =
        txe_view_of(nullptr, TXE_LAYOUT_RGBA, source->info.width, source->info.height, 0);
    TXE_TRY(txe_buffer_reserve(&state->pixels, txe_view_bytes(&whole), txe_error_of(source->ctx)));
    whole.pixels = state->pixels.data;
    for (int y = 0; y < whole.height; y += side) {
        for (int x = 0; x < whole.width; x += side) {
            txe_view view = txe_view_crop(&whole, x, y, txe_min(side, whole.width - x),
                                          txe_min(side, whole.height - y));
            TXE_TRY(txe_draw_scene(part, frame, whole.width, whole.height,
                                   (txe_rect){x, y, view.width, view.height}));
            TXE_TRY(txe_download(&view, part));
        }
    }
    return source->opts.grey ? txe_upload_grey(dst, &whole) : txe_upload(dst, &whole);
}

static txe_status draw(txe_image *dst, txe_source *source, uint64_t frame) {
    txe_rect all = {0, 0, source->info.width, source->info.height};
    if (txe_fits_texture(source->ctx, (txe_shape){TXE_FORMAT_COLOUR, all.width, all.height})) {
        TXE_TRY(txe_draw_scene(dst, frame, all.width, all.height, all));
        return source->opts.grey ? txe_gray(dst, dst) : TXE_OK;
    }
    txe_image part = txe_image_empty(source->ctx);
    txe_status status = draw_in_parts(dst, &part, source, frame);
    txe_image_reset(&part);
    return status;
}

static txe_status start_clock(txe_source *source) {
    double period = fmin(1 / source->info.fps, INT32_MAX);
    struct itimerspec ticks = {{(time_t)period, (long)(fmod(period, 1) * 1e9)}, {0, 1}};
    ((scene *)source->state)->start = txe_seconds();
    source->fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    if (source->fd < 0 || timerfd_settime(source->fd, 0, &ticks, nullptr) != 0)
        return txe_error_errno(txe_error_of(source->ctx), "cannot start a timer");
    return TXE_OK;
}

static txe_status open_scene(txe_source *source) {
    const txe_camera_opts *opts = &source->opts;
    if (strcmp(source->name, TXE_SCENE_NAME) != 0)
        return txe_fail(source->ctx, TXE_ERR_ARGUMENT,
                        "there is no scene '%s'; the built-in one is just '" TXE_SCENE_NAME "'",
                        source->name);
    txe_layout layout = TXE_LAYOUT_RGBA;
    if (opts->format && txe_layout_from_name(&layout, opts->format) && layout == TXE_LAYOUT_GREY)
        source->opts.grey = true;
    source->state = calloc(1, sizeof(scene));
    if (!source->state)
        return txe_fail_memory(source->ctx);
    source->info = (txe_camera_info){.width = opts->width ? opts->width : USUAL_WIDTH,
                                     .height = opts->height ? opts->height : USUAL_HEIGHT,
                                     .format = "rgba",
                                     .fps = opts->fps > 0 ? opts->fps : TXE_USUAL_FPS,
                                     .range = TXE_RANGE_FULL,
                                     .live = opts->keep == TXE_KEEP_NEWEST};
    source->info.stride = (size_t)source->info.width * 4;
    return source->info.live ? start_clock(source) : TXE_OK;
}

static void close_scene(txe_source *source) {
    scene *state = source->state;
    if (source->fd >= 0)
        close(source->fd);
    txe_buffer_free(&state->pixels);
    free(state);
}

static txe_status read_scene(txe_image *dst, txe_source *source, int timeout_ms) {
    scene *state = source->state;
    uint64_t due = 1;
    if (source->info.live &&
        (!txe_wait_readable(source->fd, timeout_ms) || read(source->fd, &due, sizeof due) < 0))
        return txe_fail(source->ctx, TXE_ERR_TIMEOUT, "the scene's next frame is not due yet");
    state->next += due;
    uint64_t frame = state->next - 1;
    TXE_TRY(draw(dst, source, frame));
    source->frame = (txe_frame_info){
        .time = source->info.live ? state->start + (double)frame / source->info.fps : 0,
        .sequence = frame,
        .dropped = source->frame.dropped + due - 1};
    return TXE_OK;
}

const txe_source_type txe_scene_source = {
    .open = open_scene,
    .close = close_scene,
    .read = read_scene,
};
