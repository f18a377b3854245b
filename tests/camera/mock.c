#include "tests/camera/mock.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    BUFFERS = 4,
    BUFFER_BYTES = 1 << 20
};

mock_device mock;

typedef struct {
    enum {
        WITH_USER,
        EMPTY,
        FULL
    } state;
    uint32_t sequence;
    mock_frame frame;
} slot;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    int node, memory; /* An eventfd, readable while a buffer is full, and a memfd. */
    bool gone, interrupted;
    uint32_t sequence;
    slot slots[BUFFERS];
} driver = {.node = -1, .memory = -1};

void mock_reset(void) {
    mock = (mock_device){7,
                         "uvcvideo",
                         "Webcam",
                         "usb-1",
                         V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING,
                         .modes = {{V4L2_PIX_FMT_GREY, 16, 8, 30, 1}},
                         .exposure_mode = V4L2_EXPOSURE_APERTURE_PRIORITY};
}

static slot *first_in(unsigned state) {
    slot *first = nullptr;
    for (slot *each = driver.slots; each < driver.slots + BUFFERS; each++)
        if (each->state == state && (!first || each->sequence < first->sequence))
            first = each;
    return first;
}

int mock_empty_buffers(void) {
    int count = 0;
    pthread_mutex_lock(&lock);
    for (int i = 0; i < BUFFERS; i++)
        count += driver.slots[i].state == EMPTY;
    pthread_mutex_unlock(&lock);
    return count;
}

void mock_send(mock_frame frame) {
    for (int i = 0; i < 300 && !mock_empty_buffers(); i++)
        usleep(1000);
    pthread_mutex_lock(&lock);
    slot *empty = first_in(EMPTY);
    off_t at = empty ? (empty - driver.slots) * BUFFER_BYTES + frame.offset : 0;
    if (empty && pwrite(driver.memory, frame.bytes, frame.size, at) >= 0) {
        *empty = (slot){FULL, driver.sequence, frame};
        eventfd_write(driver.node, 1);
    }
    driver.sequence++;
    pthread_mutex_unlock(&lock);
}

void mock_unplug(void) {
    pthread_mutex_lock(&lock);
    driver.gone = true;
    mock.number = -1;
    eventfd_write(driver.node, 1);
    pthread_mutex_unlock(&lock);
}

static int identify(struct v4l2_capability *identity) {
    *identity = (struct v4l2_capability){.capabilities = mock.abilities | V4L2_CAP_VIDEO_CAPTURE |
                                                         V4L2_CAP_DEVICE_CAPS,
                                         .device_caps = mock.abilities};
    snprintf((char *)identity->driver, sizeof identity->driver, "%s", mock.driver);
    snprintf((char *)identity->card, sizeof identity->card, "%s", mock.card);
    snprintf((char *)identity->bus_info, sizeof identity->bus_info, "%s", mock.bus);
    return 0;
}

/* The modes of one format stand together. */
static int nth_format(struct v4l2_fmtdesc *format) {
    uint32_t index = 0;
    for (const mock_mode *mode = mock.modes; mode->fourcc; mode++) {
        if (mode->fourcc != mode[1].fourcc && index++ == format->index) {
            format->pixelformat = mode->fourcc;
            format->flags = mode->pixel_bytes ? 0 : V4L2_FMT_FLAG_COMPRESSED;
            return 0;
        }
    }
    return EINVAL;
}

static const mock_mode *nearest(uint32_t fourcc, uint32_t width) {
    const mock_mode *best = nullptr;
    for (const mock_mode *mode = mock.modes; mode->fourcc; mode++)
        if (mode->fourcc == fourcc &&
            (!best || abs(mode->width - (int)width) < abs(best->width - (int)width)))
            best = mode;
    return best ? best : mock.modes;
}

static int grant(struct v4l2_format *format) {
    struct v4l2_pix_format *pix = &format->fmt.pix;
    const mock_mode *mode =
        nearest(mock.forced_fourcc ? mock.forced_fourcc : pix->pixelformat, pix->width);
    uint32_t stride = mode->width * mode->pixel_bytes;
    if (V4L2_TYPE_IS_MULTIPLANAR(format->type))
        format->fmt.pix_mp = (struct v4l2_pix_format_mplane){
            mode->width, mode->height, mode->fourcc,
            .plane_fmt = {{.sizeimage = BUFFER_BYTES, .bytesperline = stride}}, .num_planes = 1};
    else
        *pix = (struct v4l2_pix_format){mode->width,
                                        mode->height,
                                        mode->fourcc,
                                        .bytesperline = stride,
                                        .sizeimage = BUFFER_BYTES,
                                        .colorspace = mock.colorspace};
    return 0;
}

static int nth_interval(struct v4l2_frmivalenum *interval) {
    interval->type = V4L2_FRMIVAL_TYPE_DISCRETE;
    interval->discrete =
        (struct v4l2_fract){1, nearest(interval->pixel_format, interval->width)->fps};
    return interval->index ? EINVAL : 0;
}

static int describe(struct v4l2_buffer *buffer, const slot *each) {
    buffer->index = each - driver.slots;
    buffer->sequence = mock.never_counts ? 0 : each->sequence;
    buffer->flags = each->frame.flags;
    buffer->timestamp.tv_sec = 1'700'000'000; /* On no clock that the flags name. */
    if (V4L2_TYPE_IS_MULTIPLANAR(buffer->type)) {
        buffer->m.planes[0] = (struct v4l2_plane){
            each->frame.offset + each->frame.size, BUFFER_BYTES,
            .m.mem_offset = buffer->index * BUFFER_BYTES, .data_offset = each->frame.offset};
    } else {
        buffer->bytesused = each->frame.size;
        buffer->length = BUFFER_BYTES;
        buffer->m.offset = buffer->index * BUFFER_BYTES;
    }
    return 0;
}

static int dequeue(struct v4l2_buffer *buffer) {
    slot *full = first_in(FULL);
    if (!full)
        return EAGAIN;
    full->state = WITH_USER;
    if (!first_in(FULL))
        eventfd_read(driver.node, &(eventfd_t){0});
    return describe(buffer, full);
}

static int enqueue(const struct v4l2_buffer *buffer) {
    if (driver.slots[buffer->index].state != WITH_USER)
        return EINVAL;
    driver.slots[buffer->index].state = EMPTY;
    return 0;
}

static int query_control(struct v4l2_query_ext_ctrl *query) {
    static const struct v4l2_query_ext_ctrl controls[] = {
        {V4L2_CID_EXPOSURE_AUTO, V4L2_CTRL_TYPE_MENU, "Auto Exposure", .maximum = 3},
        {V4L2_CID_EXPOSURE_ABSOLUTE, V4L2_CTRL_TYPE_INTEGER, "Exposure Time, Absolute",
         .minimum = 3, .maximum = 2047},
    };
    uint32_t id = query->id & V4L2_CTRL_ID_MASK;
    for (int i = 0; i < TXE_COUNT(controls); i++) {
        if (query->id & V4L2_CTRL_FLAG_NEXT_CTRL ? controls[i].id > id : controls[i].id == id) {
            *query = controls[i];
            return 0;
        }
    }
    return EINVAL;
}

/* As on most webcams, the automatic mode is called aperture priority, and locks the time. */
static int set_control(const struct v4l2_ext_control *control) {
    if (control->id == V4L2_CID_EXPOSURE_AUTO && control->value % 2 == 0)
        return EINVAL;
    if (control->id == V4L2_CID_EXPOSURE_ABSOLUTE && mock.exposure_mode != V4L2_EXPOSURE_MANUAL)
        return EACCES;
    *(control->id == V4L2_CID_EXPOSURE_AUTO ? &mock.exposure_mode : &mock.exposure) =
        control->value;
    return 0;
}

static int get_control(struct v4l2_ext_control *control) {
    control->value = control->id == V4L2_CID_EXPOSURE_AUTO ? mock.exposure_mode : mock.exposure;
    return 0;
}

/* Returns an errno. */
static int answer(uint32_t request, void *argument) {
    driver.interrupted = mock.interrupts && !driver.interrupted;
    if (driver.gone || driver.interrupted)
        return driver.gone ? ENODEV : EINTR;
    switch (request) {
    case VIDIOC_QUERYCAP:
        return identify(argument);
    case VIDIOC_ENUM_FMT:
        return nth_format(argument);
    case VIDIOC_ENUM_FRAMEINTERVALS:
        return nth_interval(argument);
    case VIDIOC_TRY_FMT:
    case VIDIOC_S_FMT:
        return grant(argument);
    case VIDIOC_REQBUFS:
        ((struct v4l2_requestbuffers *)argument)->count = BUFFERS;
        memset(driver.slots, 0, sizeof driver.slots);
        return ((struct v4l2_requestbuffers *)argument)->memory == V4L2_MEMORY_MMAP ? 0 : EINVAL;
    case VIDIOC_QUERYBUF:
        return describe(argument, &driver.slots[((struct v4l2_buffer *)argument)->index]);
    case VIDIOC_QBUF:
        return enqueue(argument);
    case VIDIOC_DQBUF:
        return dequeue(argument);
    case VIDIOC_STREAMON:
        return mock.streamon_errno;
    case VIDIOC_QUERY_EXT_CTRL:
        return query_control(argument);
    case VIDIOC_S_EXT_CTRLS:
        return set_control(((struct v4l2_ext_controls *)argument)->controls);
    case VIDIOC_G_EXT_CTRLS:
        return get_control(((struct v4l2_ext_controls *)argument)->controls);
    default:
        return ENOTTY;
    }
}

/* The names are those that libc's headers choose with 64-bit offsets. They are hidden, so only
 * code that is linked into this program calls them. */
int mock_open(const char *path, int flags, ...) __asm__("open64");
int mock_ioctl(int fd, unsigned long request, void *argument) __asm__("ioctl");
void *mock_mmap(void *at, size_t size, int access, int flags, int fd,
                off_t offset) __asm__("mmap64");

int mock_open(const char *path, int flags, ...) {
    if (strncmp(path, "/dev/video", 10) != 0) {
        va_list rest;
        va_start(rest, flags);
        int mode = va_arg(rest, int);
        va_end(rest);
        return ((int (*)(const char *, int, ...))dlsym(RTLD_NEXT, "open64"))(path, flags, mode);
    }
    if (strtol(path + 10, nullptr, 10) != mock.number) {
        errno = ENOENT;
        return -1;
    }
    if (driver.memory < 0)
        driver.memory = (int)syscall(SYS_memfd_create, "frames", 0);
    CHECK(ftruncate(driver.memory, (off_t)BUFFERS * BUFFER_BYTES) == 0);
    driver.gone = false;
    driver.sequence = 0;
    return driver.node = eventfd(0, EFD_NONBLOCK);
}

int mock_ioctl(int fd, unsigned long request, void *argument) {
    if (fd != driver.node || _IOC_TYPE(request) != 'V')
        return (int)syscall(SYS_ioctl, fd, request, argument);
    pthread_mutex_lock(&lock);
    int failure = answer(request, argument);
    pthread_mutex_unlock(&lock);
    errno = failure ? failure : errno;
    return failure ? -1 : 0;
}

void *mock_mmap(void *at, size_t size, int access, int flags, int fd, off_t offset) {
    void *(*real_mmap)(void *, size_t, int, int, int, off_t) = dlsym(RTLD_NEXT, "mmap64");
    return real_mmap(at, size, access, flags, fd >= 0 && fd == driver.node ? driver.memory : fd,
                     offset);
}
