#include "platform/v4l2.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.h"

#define THROUGH_LIBCAMERA                                                                          \
    "libcamera: rpicam-vid -t 0 -n --codec yuv420 --width 640 --height 480 --flush -o - | "        \
    "texeleye run - PIPELINE --size 640x480 --format yuv420 --range full --live"

int txe_v4l2_call(const txe_v4l2 *device, unsigned long request, void *argument) {
    int result;
    do
        result = ioctl(device->fd, request, argument);
    while (result < 0 && errno == EINTR);
    return result;
}

static bool has_driver(const txe_v4l2 *device, const char *names) {
    return txe_has_word(names, (const char *)device->identity.driver);
}

static bool is_pi_receiver(const txe_v4l2 *device) {
    return has_driver(device, "unicam rp1-cfe");
}

const char *txe_v4l2_advice(const txe_v4l2 *device) {
    if (is_pi_receiver(device))
        return "; a camera module is read through " THROUGH_LIBCAMERA;
    if (device->abilities & V4L2_CAP_IO_MC)
        return "; this node needs its sensor set up with media-ctl, or read it through libcamera";
    return "";
}

txe_status txe_v4l2_failure(const txe_v4l2 *device, const char *doing, txe_error *error) {
    const char *path = device->path;
    switch (errno) {
    case ENODEV:
    case ENXIO:
        return txe_error_set(error, TXE_ERR_DISCONNECTED, "%s has been unplugged", path);
    case ENOENT:
        return txe_error_set(error, TXE_ERR_DISCONNECTED,
                             "there is no camera at %s; 'texeleye info' lists the cameras", path);
    case EACCES:
    case EPERM:
        return txe_error_set(error, TXE_ERR_PERMISSION,
                             "no permission on %s (add this user to the 'video' group)", path);
    case EBUSY:
        return txe_error_set(error, TXE_ERR_BUSY,
                             "%s is busy: another program is capturing ('fuser -v %s' names it)",
                             path, path);
    case ENOSPC:
        return txe_error_set(error, TXE_ERR_LIMIT,
                             "there is not enough USB bandwidth for %s; ask for a smaller size, a "
                             "lower rate or the format mjpeg, or move it to another bus",
                             path);
    default: {
        txe_status status = txe_error_errno(error, "cannot %s %s", doing, path);
        return txe_error_set(error, status == TXE_ERR_MEMORY ? status : TXE_ERR_IO, "%s%s",
                             error->message, txe_v4l2_advice(device));
    }
    }
}

static txe_status identify(txe_v4l2 *device, txe_error *error) {
    struct v4l2_capability *identity = &device->identity;
    if (txe_v4l2_call(device, VIDIOC_QUERYCAP, identity) < 0)
        return errno == ENOTTY || errno == EINVAL
                   ? txe_error_set(error, TXE_ERR_UNSUPPORTED, "%s is no camera", device->path)
                   : txe_v4l2_failure(device, "identify", error);
    uint32_t abilities = device->abilities = identity->capabilities & V4L2_CAP_DEVICE_CAPS
                                                 ? identity->device_caps
                                                 : identity->capabilities;
    device->type = abilities & V4L2_CAP_VIDEO_CAPTURE ? V4L2_BUF_TYPE_VIDEO_CAPTURE
                                                      : V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE;
    /* The Pi's image processors claim to capture, and only pass on what they are fed. */
    device->captures = abilities & (V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_VIDEO_CAPTURE_MPLANE) &&
                       !has_driver(device, "bcm2835-isp pispbe");
    if (!device->captures)
        return txe_error_set(error, TXE_ERR_UNSUPPORTED,
                             "%s is %s of '%s'; 'texeleye info' lists the cameras", device->path,
                             abilities & V4L2_CAP_META_CAPTURE ? "the metadata node"
                                                               : "no camera, but another node",
                             identity->card);
    /* Without a media controller the same receiver serves HDMI bridges, which do work. */
    if (is_pi_receiver(device) && abilities & V4L2_CAP_IO_MC)
        return txe_error_set(error, TXE_ERR_UNSUPPORTED, "%s is the Pi's raw sensor receiver%s",
                             device->path, txe_v4l2_advice(device));
    if (!(abilities & V4L2_CAP_STREAMING))
        return txe_error_set(error, TXE_ERR_UNSUPPORTED, "the driver of %s cannot stream",
                             device->path);
    return TXE_OK;
}

txe_status txe_v4l2_open(txe_v4l2 *device, const char *path, txe_error *error) {
    *device = (txe_v4l2){};
    snprintf(device->path, sizeof device->path, "%s", path);
    device->fd = (int)TEMP_FAILURE_RETRY(open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC));
    if (device->fd < 0) {
        device->captures = errno != ENOENT && errno != ENODEV && errno != ENXIO;
        return txe_v4l2_failure(device, "open", error);
    }
    txe_status status = identify(device, error);
    if (status != TXE_OK)
        txe_v4l2_close(device);
    return status;
}

txe_status txe_v4l2_open_number(txe_v4l2 *device, int number, txe_error *error) {
    char path[32];
    snprintf(path, sizeof path, "/dev/video%d", number);
    return txe_v4l2_open(device, path, error);
}

void txe_v4l2_close(txe_v4l2 *device) {
    if (device->fd >= 0)
        close(device->fd);
    device->fd = -1;
}

bool txe_v4l2_nth_format(struct v4l2_fmtdesc *out, const txe_v4l2 *device, int index) {
    *out = (struct v4l2_fmtdesc){.index = index, .type = device->type};
    return txe_v4l2_call(device, VIDIOC_ENUM_FMT, out) == 0;
}

static bool offers(const txe_v4l2 *device, uint32_t fourcc) {
    struct v4l2_fmtdesc format;
    for (int i = 0; txe_v4l2_nth_format(&format, device, i); i++)
        if (format.pixelformat == fourcc)
            return true;
    return false;
}

/* Takes the open candidate in place of the device if it is the same camera, or else closes it.
 * The format tells apart the nodes of a camera with several sensors. */
static bool take_if_same(txe_v4l2 *device, txe_v4l2 *candidate, uint32_t fourcc, bool any_port) {
    const struct v4l2_capability *was = &device->identity, *is = &candidate->identity;
    bool same =
        strcmp((const char *)was->card, (const char *)is->card) == 0 &&
        (any_port || strcmp((const char *)was->bus_info, (const char *)is->bus_info) == 0) &&
        offers(candidate, fourcc);
    if (same)
        *device = *candidate;
    else
        txe_v4l2_close(candidate);
    return same;
}

txe_status txe_v4l2_find_again(txe_v4l2 *device, const char *path, uint32_t fourcc,
                               txe_error *error) {
    txe_v4l2 candidate;
    if (txe_v4l2_open(&candidate, path, error) == TXE_OK &&
        take_if_same(device, &candidate, fourcc, false))
        return TXE_OK;
    for (int number = 0; number < TXE_V4L2_NODES; number++)
        if (txe_v4l2_open_number(&candidate, number, error) == TXE_OK &&
            take_if_same(device, &candidate, fourcc, false))
            return TXE_OK;
    TXE_TRY(txe_v4l2_open(&candidate, path, error));
    if (take_if_same(device, &candidate, fourcc, true))
        return TXE_OK;
    return txe_error_set(error, TXE_ERR_DISCONNECTED, "'%s' has not come back; %s is now '%s'",
                         device->identity.card, path, candidate.identity.card);
}

bool txe_v4l2_nth_size(txe_v4l2_format *format, const txe_v4l2 *device, int index) {
    struct v4l2_frmsizeenum size = {.index = index, .pixel_format = format->fourcc};
    if (txe_v4l2_call(device, VIDIOC_ENUM_FRAMESIZES, &size) < 0)
        return false;
    bool discrete = size.type == V4L2_FRMSIZE_TYPE_DISCRETE;
    format->width = (int)(discrete ? size.discrete.width : size.stepwise.max_width);
    format->height = (int)(discrete ? size.discrete.height : size.stepwise.max_height);
    return discrete || index == 0;
}

static double fps_of(struct v4l2_fract interval) {
    return interval.numerator ? (double)interval.denominator / interval.numerator : 0;
}

double txe_v4l2_highest_fps(const txe_v4l2 *device, const txe_v4l2_format *format) {
    struct v4l2_frmivalenum interval = {
        .pixel_format = format->fourcc, .width = format->width, .height = format->height};
    double highest = 0;
    for (; txe_v4l2_call(device, VIDIOC_ENUM_FRAMEINTERVALS, &interval) == 0; interval.index++) {
        if (interval.type != V4L2_FRMIVAL_TYPE_DISCRETE)
            return fps_of(interval.stepwise.min);
        highest = fmax(highest, fps_of(interval.discrete));
    }
    return highest;
}

double txe_v4l2_set_fps(const txe_v4l2 *device, double fps) {
    struct v4l2_streamparm timing = {.type = device->type};
    timing.parm.capture.timeperframe = (struct v4l2_fract){1000, (uint32_t)ceil(fps * 1000)};
    if (txe_v4l2_call(device, VIDIOC_S_PARM, &timing) < 0 &&
        txe_v4l2_call(device, VIDIOC_G_PARM, &timing) < 0)
        return 0;
    return fps_of(timing.parm.capture.timeperframe);
}

static struct v4l2_format request_for(const txe_v4l2 *device, const txe_v4l2_format *format) {
    struct v4l2_format request = {.type = device->type};
    if (V4L2_TYPE_IS_MULTIPLANAR(device->type))
        request.fmt.pix_mp = (struct v4l2_pix_format_mplane){
            .width = format->width,
            .height = format->height,
            .pixelformat = format->fourcc,
            .field = V4L2_FIELD_NONE,
            .plane_fmt = {{.bytesperline = format->strides[0]}},
            .num_planes = 1,
        };
    else
        request.fmt.pix = (struct v4l2_pix_format){
            .width = format->width,
            .height = format->height,
            .pixelformat = format->fourcc,
            .field = V4L2_FIELD_NONE,
            .bytesperline = format->strides[0],
            .priv = V4L2_PIX_FMT_PRIV_MAGIC,
        };
    return request;
}

static struct v4l2_pix_format_mplane as_multiplanar(const struct v4l2_format *reply) {
    if (V4L2_TYPE_IS_MULTIPLANAR(reply->type))
        return reply->fmt.pix_mp;
    const struct v4l2_pix_format *pix = &reply->fmt.pix;
    return (struct v4l2_pix_format_mplane){
        .width = pix->width,
        .height = pix->height,
        .pixelformat = pix->pixelformat,
        .colorspace = pix->colorspace,
        .plane_fmt = {{.sizeimage = pix->sizeimage, .bytesperline = pix->bytesperline}},
        .num_planes = 1,
        .ycbcr_enc = pix->ycbcr_enc,
        .quantization = pix->quantization,
    };
}

static txe_range range_of(const struct v4l2_pix_format_mplane *pix) {
    if (pix->quantization == V4L2_QUANTIZATION_DEFAULT)
        return pix->colorspace == V4L2_COLORSPACE_JPEG ? TXE_RANGE_FULL : TXE_RANGE_USUAL;
    return pix->quantization == V4L2_QUANTIZATION_FULL_RANGE ? TXE_RANGE_FULL : TXE_RANGE_LIMITED;
}

/* BT.709 is also the nearer one to BT.2020 and SMPTE 240M. */
static txe_yuv_matrix matrix_of(const struct v4l2_pix_format_mplane *pix) {
    int encoding = pix->ycbcr_enc ? pix->ycbcr_enc : V4L2_MAP_YCBCR_ENC_DEFAULT(pix->colorspace);
    bool bt601 = encoding == V4L2_YCBCR_ENC_601 || encoding == V4L2_YCBCR_ENC_XV601 ||
                 encoding == V4L2_YCBCR_ENC_SYCC;
    return bt601 ? TXE_YUV_BT601 : TXE_YUV_BT709;
}

static bool exchange_format(const txe_v4l2 *device, unsigned long call, txe_v4l2_format *format) {
    struct v4l2_format reply = request_for(device, format);
    if (txe_v4l2_call(device, call, &reply) < 0)
        return false;
    struct v4l2_pix_format_mplane pix = as_multiplanar(&reply);
    *format = (txe_v4l2_format){
        .fourcc = pix.pixelformat,
        .width = (int)pix.width,
        .height = (int)pix.height,
        .plane_count = txe_clamp(pix.num_planes, 1, TXE_MAX_PLANES),
        .range = range_of(&pix),
        .matrix = matrix_of(&pix),
    };
    for (int i = 0; i < format->plane_count; i++) {
        format->strides[i] = pix.plane_fmt[i].bytesperline;
        format->sizes[i] = pix.plane_fmt[i].sizeimage;
    }
    return true;
}

void txe_v4l2_try_format(const txe_v4l2 *device, txe_v4l2_format *format) {
    exchange_format(device, VIDIOC_TRY_FMT, format);
}

txe_status txe_v4l2_set_format(const txe_v4l2 *device, txe_v4l2_format *format, txe_error *error) {
    if (!exchange_format(device, VIDIOC_S_FMT, format))
        return txe_v4l2_failure(device, "set the format of", error);
    return txe_check_size(format->width, format->height, error);
}
