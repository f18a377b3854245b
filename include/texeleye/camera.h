/* Frames from a camera, a pipe or a file, as images on the GPU. docs/cameras.md is the manual. */
#ifndef TEXELEYE_CAMERA_H
#define TEXELEYE_CAMERA_H

#include <texeleye/image.h>

TXE_BEGIN_API

typedef struct txe_camera txe_camera;

/* What a reader that is slower than the source gets. */
typedef enum {
    TXE_KEEP_USUAL,  /* The newest frame of a device; every frame of a pipe or a file. */
    TXE_KEEP_NEWEST, /* Older frames are dropped, so the reader never falls behind. */
    TXE_KEEP_EVERY,  /* Frames wait their turn. A device still drops them when it is full. */
} txe_keep;

#define TXE_MATRIX_USUAL (-1)

/* A device grants the nearest size and rate that it has: see txe_camera_query(). For raw frames
 * in a pipe, the size, format and stride describe the bytes. */
typedef struct {
    int width, height;  /* 0 is 640x480 from a device, and otherwise the source's own size. */
    const char *format; /* A layout's name, "mjpeg" or a V4L2 code such as "GRBG"; NULL picks. */
    double fps;         /* 0 is 30 from a device, and otherwise the source's own rate. */
    size_t stride;      /* Bytes from one row to the next; 0 is the source's own. */
    txe_range range;    /* TXE_RANGE_USUAL is what the source reports. */
    int matrix;         /* A txe_yuv_matrix, or TXE_MATRIX_USUAL for what the source reports. */
    bool grey;          /* Gives grey images. Of YUV only the luma is read. */
    txe_keep keep;
} txe_camera_opts;

txe_camera_opts txe_camera_defaults(void);

/* `name` is a V4L2 device such as "/dev/video0". After txe_io_register() it may also be a file,
 * "-" for standard input, or "test:" for the built-in scene. On failure *out is NULL. */
txe_status txe_camera_open(txe_camera **out, txe_context *ctx, const char *name,
                           const txe_camera_opts *opts);
void txe_camera_close(txe_camera *camera);

/* Waits for a frame: without limit if `timeout_ms` is negative, and not at all if it is 0. Unless
 * the status is TXE_OK, `frame` has not been given a new picture:
 *
 *     TXE_END               the stream is over
 *     TXE_ERR_TIMEOUT       no whole frame came in time; reading may go on
 *     TXE_ERR_DISCONNECTED  the device has gone or failed; see txe_camera_reopen() */
txe_status txe_camera_read(txe_image *frame, txe_camera *camera, int timeout_ms);

/* Tries once to open the same camera again, with the same options and controls. It may be called
 * until it succeeds. The descriptor changes; the counts of frames carry on. */
txe_status txe_camera_reopen(txe_camera *camera);

/* Polls as readable when a frame waits or the source has failed. -1 if reading never waits, or
 * while the device is gone. */
int txe_camera_fd(const txe_camera *camera);

/* What the source granted. */
typedef struct {
    int width, height; /* May be 0 until a stream's first frame. */
    char format[16];   /* In the form that txe_camera_opts takes. */
    double fps;        /* 0 if unknown. */
    size_t stride;     /* 0 if the frames are compressed. */
    txe_range range;
    txe_yuv_matrix matrix;
    bool live;      /* Frames come whether or not they are read, and have times. */
    bool still;     /* The source is one picture. */
    bool device;    /* The source is a V4L2 device, which may come back after it has gone. */
    bool zero_copy; /* The GPU reads the camera's buffers. Known after the first frames. */
} txe_camera_info;

txe_camera_info txe_camera_query(const txe_camera *camera);

typedef struct {
    double time;       /* Seconds on CLOCK_MONOTONIC, if the source is live. */
    uint64_t sequence; /* The source's count from 0, in which dropped frames leave gaps. */
    uint64_t dropped;  /* Frames lost, damaged or passed over since the camera was opened. */
} txe_frame_info;

/* Describes the frame that was read last. */
txe_frame_info txe_camera_frame(const txe_camera *camera);

/* `name` is "exposure", "gain", "white_balance", "focus" or one of the device's own names. `value`
 * is a number or a menu's entry. The first four also take "auto", and a number turns their
 * automatic mode off. */
txe_status txe_camera_set_control(txe_camera *camera, const char *name, const char *value);
txe_status txe_camera_get_control(int64_t *value, txe_camera *camera, const char *name);

typedef struct {
    char format[16];   /* In the form that txe_camera_opts takes. */
    int width, height; /* The largest, where the device takes a range of sizes. */
    double fps;        /* The highest; 0 if the device does not say. */
} txe_camera_mode;

typedef struct {
    char name[32];
    int64_t minimum, maximum, value;
} txe_camera_control;

typedef struct {
    const char *path, *name, *driver, *bus;
    const char *problem; /* Why it cannot be used, such as no permission; otherwise NULL. */
    const txe_camera_mode *modes;
    int mode_count;
    const txe_camera_control *controls;
    int control_count;
} txe_camera_device;

/* Calls `found` for each V4L2 node that captures video. What it gets is valid during the call. */
txe_status txe_camera_list(txe_context *ctx, void (*found)(void *user, const txe_camera_device *),
                           void *user);

TXE_END_API
#endif
