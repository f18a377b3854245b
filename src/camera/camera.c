#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "base/layout.h"
#include "camera/v4l2_source.h"
#include "core/image.h"

enum {
    V4L2_DEVICE_MAJOR = 81,
    MAX_FPS = 100000,
};

struct txe_camera {
    const txe_source_type *type;
    txe_source source;
    char *name, *format;
};

txe_camera_opts txe_camera_defaults(void) {
    return (txe_camera_opts){.matrix = TXE_MATRIX_USUAL};
}

static txe_status check_opts(txe_context *ctx, const txe_camera_opts *opts) {
    if (opts->width || opts->height)
        TXE_TRY(txe_check_size(opts->width, opts->height, txe_error_of(ctx)));
    if (!(opts->fps >= 0 && opts->fps <= MAX_FPS))
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "a rate of %g frames a second is outside 0..%d",
                        opts->fps, MAX_FPS);
    if (opts->stride > (size_t)TXE_MAX_SIDE * 4)
        return txe_fail(ctx, TXE_ERR_LIMIT, "a stride of %zu bytes is past the limit of %d",
                        opts->stride, TXE_MAX_SIDE * 4);
    if ((unsigned)opts->range > TXE_RANGE_FULL || (unsigned)opts->keep > TXE_KEEP_EVERY ||
        opts->matrix < TXE_MATRIX_USUAL || opts->matrix > TXE_YUV_BT709)
        return txe_fail(ctx, TXE_ERR_ARGUMENT,
                        "the camera's range, matrix or keep is not one of its named values");
    return TXE_OK;
}

/* An unplugged camera has no node, so its name has to do. */
static bool names_device(const char *name) {
    struct stat node;
    if (stat(name, &node) == 0 && S_ISCHR(node.st_mode) && major(node.st_rdev) == V4L2_DEVICE_MAJOR)
        return true;
    return strncmp(name, "/dev/video", 10) == 0 || strncmp(name, "/dev/v4l/", 9) == 0;
}

static txe_status find_type(const txe_source_type **type, txe_context *ctx, const char *name) {
    if (names_device(name)) {
#if TXE_WITH_CAMERA
        *type = &txe_v4l2_source;
        return TXE_OK;
#else
        return txe_fail(ctx, TXE_ERR_UNSUPPORTED, "cannot open %s: this build has no V4L2", name);
#endif
    }
    txe_source_plugins plugins = txe_registered_sources(ctx);
    if (!plugins.type_for)
        return txe_fail(ctx, TXE_ERR_UNSUPPORTED,
                        "%s is not a V4L2 device; for files, pipes and test:, link texeleye-io "
                        "and call txe_io_register() first",
                        name);
    *type = plugins.type_for(name);
    return TXE_OK;
}

static txe_status open_source(txe_camera *camera, const char *name) {
    txe_source *source = &camera->source;
    TXE_TRY(check_opts(source->ctx, &source->opts));
    TXE_TRY(find_type(&camera->type, source->ctx, name));
    camera->name = strdup(name);
    camera->format = source->opts.format ? strdup(source->opts.format) : nullptr;
    if (!camera->name || (source->opts.format && !camera->format))
        return txe_fail_memory(source->ctx);
    source->name = camera->name;
    source->opts.format = camera->format;
    return camera->type->open(source);
}

txe_status txe_camera_open(txe_camera **out, txe_context *ctx, const char *name,
                           const txe_camera_opts *opts) {
    if (out)
        *out = nullptr;
    if (!ctx)
        return TXE_ERR_ARGUMENT;
    if (!out || !name)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "txe_camera_open needs a name and a place for it");
    txe_camera *camera = calloc(1, sizeof *camera);
    if (!camera)
        return txe_fail_memory(ctx);
    camera->source =
        (txe_source){.ctx = ctx, .opts = opts ? *opts : txe_camera_defaults(), .fd = -1};
    txe_status status = open_source(camera, name);
    if (status == TXE_OK)
        *out = camera;
    else
        txe_camera_close(camera);
    return status;
}

void txe_camera_close(txe_camera *camera) {
    if (!camera)
        return;
    if (camera->source.state)
        camera->type->close(&camera->source);
    free(camera->name);
    free(camera->format);
    free(camera);
}

txe_status txe_camera_read(txe_image *frame, txe_camera *camera, int timeout_ms) {
    if (!camera)
        return TXE_ERR_ARGUMENT;
    if (!frame || frame->ctx != camera->source.ctx)
        return txe_fail(camera->source.ctx, TXE_ERR_ARGUMENT,
                        "a frame needs an image of the camera's own context");
    return camera->type->read(frame, &camera->source, timeout_ms);
}

txe_status txe_camera_reopen(txe_camera *camera) {
    if (!camera)
        return TXE_ERR_ARGUMENT;
    if (!camera->type->reopen)
        return txe_fail(camera->source.ctx, TXE_ERR_UNSUPPORTED,
                        "%s is not a device, so it cannot be reopened", camera->name);
    return camera->type->reopen(&camera->source);
}

int txe_camera_fd(const txe_camera *camera) {
    return camera ? camera->source.fd : -1;
}

txe_camera_info txe_camera_query(const txe_camera *camera) {
    return camera ? camera->source.info : (txe_camera_info){};
}

txe_frame_info txe_camera_frame(const txe_camera *camera) {
    return camera ? camera->source.frame : (txe_frame_info){};
}

static txe_status check_control(txe_camera *camera, const char *name, const void *value) {
    if (!camera)
        return TXE_ERR_ARGUMENT;
    if (!name || !value)
        return txe_fail(camera->source.ctx, TXE_ERR_ARGUMENT, "a control needs a name and a value");
    if (!camera->type->set_control)
        return txe_fail(camera->source.ctx, TXE_ERR_UNSUPPORTED,
                        "%s is not a device, so it has no control '%s'", camera->name, name);
    return TXE_OK;
}

txe_status txe_camera_set_control(txe_camera *camera, const char *name, const char *value) {
    TXE_TRY(check_control(camera, name, value));
    return camera->type->set_control(&camera->source, name, value);
}

txe_status txe_camera_get_control(int64_t *value, txe_camera *camera, const char *name) {
    TXE_TRY(check_control(camera, name, value));
    return camera->type->get_control(value, &camera->source, name);
}

#if !TXE_WITH_CAMERA
txe_status txe_camera_list(txe_context *ctx,
                           [[maybe_unused]] void (*found)(void *user, const txe_camera_device *),
                           void *) {
    return ctx ? txe_fail(ctx, TXE_ERR_UNSUPPORTED, "this build has no V4L2") : TXE_ERR_ARGUMENT;
}
#endif
