#include "camera/v4l2_formats.h"

#include <string.h>

#include "base/buffer.h"
#include "core/context.h"

static txe_status append(txe_buffer *list, int *count, const void *item, size_t size,
                         txe_error *error) {
    TXE_TRY(txe_buffer_reserve(list, (*count + 1) * size, error));
    memcpy((char *)list->data + (*count)++ * size, item, size);
    return TXE_OK;
}

static txe_status list_modes(txe_buffer *modes, int *count, const txe_v4l2 *device,
                             txe_error *error) {
    struct v4l2_fmtdesc offer;
    for (int i = 0; txe_v4l2_nth_format(&offer, device, i); i++) {
        txe_v4l2_format format = {offer.pixelformat, .width = TXE_MAX_SIDE, .height = TXE_MAX_SIDE};
        /* A device that lists no sizes still says how near it can come to a huge one. */
        if (!txe_v4l2_nth_size(&format, device, 0))
            txe_v4l2_try_format(device, &format);
        int index = 0;
        do {
            txe_camera_mode mode = {.width = format.width,
                                    .height = format.height,
                                    .fps = txe_v4l2_highest_fps(device, &format)};
            txe_v4l2_format_name(mode.format, offer.pixelformat);
            TXE_TRY(append(modes, count, &mode, sizeof mode, error));
        } while (txe_v4l2_nth_size(&format, device, ++index));
    }
    return TXE_OK;
}

static txe_status list_controls(txe_buffer *controls, int *count, const txe_v4l2 *device,
                                txe_error *error) {
    for (txe_v4l2_control each = {}; txe_v4l2_next_control(&each, device);) {
        txe_camera_control control = {.minimum = each.query.minimum, .maximum = each.query.maximum};
        memcpy(control.name, each.name, sizeof control.name);
        if (txe_v4l2_read_control(&control.value, device, &each))
            TXE_TRY(append(controls, count, &control, sizeof control, error));
    }
    return TXE_OK;
}

static txe_status report(txe_context *ctx, const txe_v4l2 *device, const char *problem,
                         void (*found)(void *, const txe_camera_device *), void *user) {
    txe_camera_device entry = {device->path, (const char *)device->identity.card,
                               (const char *)device->identity.driver,
                               (const char *)device->identity.bus_info, .problem = problem};
    txe_buffer modes = {}, controls = {};
    txe_status status = TXE_OK;
    if (!problem)
        status = list_modes(&modes, &entry.mode_count, device, txe_error_of(ctx));
    if (!problem && status == TXE_OK)
        status = list_controls(&controls, &entry.control_count, device, txe_error_of(ctx));
    entry.modes = modes.data;
    entry.controls = controls.data;
    if (status == TXE_OK)
        found(user, &entry);
    txe_buffer_free(&modes);
    txe_buffer_free(&controls);
    return status;
}

txe_status txe_camera_list(txe_context *ctx, void (*found)(void *user, const txe_camera_device *),
                           void *user) {
    if (!ctx || !found)
        return TXE_ERR_ARGUMENT;
    for (int number = 0; number < TXE_V4L2_NODES; number++) {
        txe_v4l2 device;
        txe_error problem;
        txe_status status = txe_v4l2_open_number(&device, number, &problem);
        if (!device.captures)
            continue;
        status = report(ctx, &device, status == TXE_OK ? nullptr : problem.message, found, user);
        txe_v4l2_close(&device);
        TXE_TRY(status);
    }
    return TXE_OK;
}
