/* What stands behind a txe_camera. The core has V4L2; the second library registers the rest. */
#ifndef TXE_SOURCE_H
#define TXE_SOURCE_H

#include <texeleye/camera.h>

#include "base/buffer.h"

TXE_BEGIN_API

typedef struct {
    txe_context *ctx; /* Failures leave their message here. */
    const char *name;
    txe_camera_opts opts; /* Checked. Its strings, and the name, outlive the source. */

    /* The source fills in the rest, which starts as zeros with an fd of -1. */
    void *state;
    int fd;
    txe_camera_info info;
    txe_frame_info frame;
} txe_source;

typedef struct {
    txe_status (*open)(txe_source *source);
    /* Follows every open, also one that failed, if `state` is not null. */
    void (*close)(txe_source *source);
    /* As txe_camera_read(). On success it also updates source->frame. */
    txe_status (*read)(txe_image *dst, txe_source *source, int timeout_ms);

    /* These may be null. */
    txe_status (*reopen)(txe_source *source);
    txe_status (*set_control)(txe_source *source, const char *name, const char *value);
    txe_status (*get_control)(int64_t *value, txe_source *source, const char *name);
} txe_source_type;

typedef struct {
    /* The kind of source for a name that is not a device's. Never null: its open reports. */
    const txe_source_type *(*type_for)(const char *name);
    /* Decodes one JPEG, which may lack Huffman tables, into `pixels`, and points *out at them.
     * With `grey` it may skip the colour. A damaged or cut frame gives TXE_ERR_DATA. */
    txe_status (*decode_jpeg)(txe_view *out, txe_buffer *pixels, const void *jpeg, size_t size,
                              bool grey, txe_error *error);
} txe_source_plugins;

/* Copies the table into the context. */
txe_status txe_register_sources(txe_context *ctx, const txe_source_plugins *plugins);

/* All null if nothing was registered. */
txe_source_plugins txe_registered_sources(txe_context *ctx);

/* Puts the options' range and matrix, where given, in place of the view's, and notes the view's
 * size, range and matrix in source->info. */
void txe_source_describe(txe_source *source, txe_view *view);

/* Describes the view, then uploads it in colour or in grey, as the options say. */
txe_status txe_source_upload(txe_image *dst, txe_source *source, const txe_view *view);

TXE_END_API
#endif
