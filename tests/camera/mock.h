/* A V4L2 driver inside the test program, for what the kernel's vivid cannot show. It answers
 * open(), ioctl() and mmap() for /dev/video*, and passes everything else on to libc. */
#ifndef TESTS_CAMERA_MOCK_H
#define TESTS_CAMERA_MOCK_H

#include <linux/videodev2.h>

#include "tests/support/picture.h"

#define MOCK_PATH "/dev/video7"

typedef struct {
    uint32_t fourcc;
    int width, height, fps;
    int pixel_bytes; /* 0 if it is compressed. */
} mock_mode;

/* A test changes these while no camera is streaming. */
typedef struct {
    int number; /* Of its node; -1 while it is unplugged. */
    const char *driver, *card, *bus;
    uint32_t abilities;
    mock_mode modes[8];
    uint32_t colorspace;
    uint32_t forced_fourcc; /* Replaces whichever is asked for. */
    int streamon_errno;
    bool interrupts;   /* Every other ioctl fails with EINTR. */
    bool never_counts; /* Its sequence numbers stay 0. */
    int exposure, exposure_mode;
} mock_device;

extern mock_device mock;

/* A UVC camera at MOCK_PATH with 16x8 grey frames. */
void mock_reset(void);

typedef struct {
    const void *bytes;
    size_t size;
    uint32_t flags;
    uint32_t offset; /* Where the data starts, on a multi-planar device. */
} mock_frame;

/* Like a driver, it loses the frame if it has no buffer. It first gives the library a moment. */
void mock_send(mock_frame frame);

/* Open descriptors fail with ENODEV from now on. */
void mock_unplug(void);

/* How many buffers the driver has to capture into. */
int mock_empty_buffers(void);

#endif
