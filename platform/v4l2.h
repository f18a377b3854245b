/* A V4L2 capture node: what it offers, its format and its controls. Every call goes through libc,
 * so that libcamerify can stand in for the kernel. */
#ifndef TXE_PLATFORM_V4L2_H
#define TXE_PLATFORM_V4L2_H

#include <linux/videodev2.h>

#include "base/layout.h"

enum {
    TXE_V4L2_NODES = 256, /* /dev/video0 and on. */
    TXE_V4L2_MAX_SETTINGS = 128,
};

typedef struct {
    uint32_t fourcc;
    int width, height;
    int plane_count; /* Separate blocks of memory. One block may hold all of a layout's planes. */
    size_t strides[TXE_MAX_PLANES], sizes[TXE_MAX_PLANES];
    txe_range range;
    txe_yuv_matrix matrix;
} txe_v4l2_format;

typedef struct {
    int fd; /* -1 when closed. */
    char path[256];
    struct v4l2_capability identity;
    uint32_t abilities; /* Of this node, and not of the whole device. */
    enum v4l2_buf_type type;
    bool captures; /* Or it may, for all that could be found out. */
} txe_v4l2;

/* ioctl(), made again after a signal. */
int txe_v4l2_call(const txe_v4l2 *device, unsigned long request, void *argument);

/* Explains errno. `doing` completes "cannot ...". */
txe_status txe_v4l2_failure(const txe_v4l2 *device, const char *doing, txe_error *error);

/* Advice for a device that opens and then gives nothing; often "". */
const char *txe_v4l2_advice(const txe_v4l2 *device);

/* After a failure the device is closed, and keeps its identity. */
txe_status txe_v4l2_open(txe_v4l2 *device, const char *path, txe_error *error);
txe_status txe_v4l2_open_number(txe_v4l2 *device, int number, txe_error *error);
void txe_v4l2_close(txe_v4l2 *device);

/* Opens the camera that `device` was, which may have come back under another number. */
txe_status txe_v4l2_find_again(txe_v4l2 *device, const char *path, uint32_t fourcc,
                               txe_error *error);

/* These are false past the last one. A range of sizes counts as its largest. */
bool txe_v4l2_nth_format(struct v4l2_fmtdesc *out, const txe_v4l2 *device, int index);
bool txe_v4l2_nth_size(txe_v4l2_format *format, const txe_v4l2 *device, int index);

/* 0 if the device does not say. */
double txe_v4l2_highest_fps(const txe_v4l2 *device, const txe_v4l2_format *format);

/* These replace the request with the reply. Trying leaves the device as it is. */
void txe_v4l2_try_format(const txe_v4l2 *device, txe_v4l2_format *format);
txe_status txe_v4l2_set_format(const txe_v4l2 *device, txe_v4l2_format *format, txe_error *error);

/* Returns the rate that was granted, or 0 if the device does not say. */
double txe_v4l2_set_fps(const txe_v4l2 *device, double fps);

/* v4l2_controls.c */

typedef struct {
    struct v4l2_query_ext_ctrl query;
    char name[32]; /* As v4l2-ctl spells it. */
} txe_v4l2_control;

/* What has been set, oldest first. */
typedef struct {
    struct txe_v4l2_setting {
        struct v4l2_query_ext_ctrl query;
        int64_t value;
    } items[TXE_V4L2_MAX_SETTINGS];
    int count;
} txe_v4l2_settings;

/* Steps through the controls that hold one number. Start from {}. */
bool txe_v4l2_next_control(txe_v4l2_control *control, const txe_v4l2 *device);
bool txe_v4l2_read_control(int64_t *value, const txe_v4l2 *device, const txe_v4l2_control *control);

txe_status txe_v4l2_get_control(int64_t *value, const txe_v4l2 *device, const char *name,
                                txe_error *error);
txe_status txe_v4l2_set_control(const txe_v4l2 *device, txe_v4l2_settings *settings,
                                const char *name, const char *value, txe_error *error);
txe_status txe_v4l2_restore_controls(const txe_v4l2 *device, const txe_v4l2_settings *settings,
                                     txe_error *error);

#endif
