#include "camera/v4l2_decode.h"

#include <errno.h>
#include <libv4l-plugin.h>
#include <libv4lconvert.h>
#include <sys/ioctl.h>

#include "base/text.h"
#include "camera/v4l2_formats.h"
#include "core/context.h"

/* libv4lconvert's own would make raw system calls, which libcamerify cannot answer. */
static int call_through_libc(void *, int fd, unsigned long request, void *argument) {
    return ioctl(fd, request, argument);
}

static struct v4l2_format plain_format(uint32_t fourcc, const txe_v4l2_format *like, size_t stride,
                                       size_t size) {
    return (struct v4l2_format){
        .type = V4L2_BUF_TYPE_VIDEO_CAPTURE,
        .fmt.pix = {.width = like->width,
                    .height = like->height,
                    .pixelformat = fourcc,
                    .field = V4L2_FIELD_NONE,
                    .bytesperline = stride,
                    .sizeimage = size},
    };
}

/* These stay YUV, because libv4lconvert's way to RGB knows neither range nor matrix. */
static bool is_yuv(const char *format) {
    return txe_has_word("YVYU NV16 NV61 M420 HM12 S501 S505 S508 S920 CITV KONI", format);
}

txe_status txe_v4l2_decode(txe_view *out, txe_v4l2_decoder *decoder, const txe_source *source,
                           const txe_v4l2 *device, const txe_v4l2_format *format, uint8_t *bytes,
                           size_t size) {
    static const struct libv4l_dev_ops operations = {.ioctl = call_through_libc};
    txe_error *error = txe_error_of(source->ctx);
    txe_source_plugins plugins = txe_registered_sources(source->ctx);
    if (txe_v4l2_is_jpeg(format->fourcc) && plugins.decode_jpeg) {
        txe_status status =
            plugins.decode_jpeg(out, &decoder->pixels, bytes, size, source->opts.grey, error);
        /* A huge or exotic frame from a camera has a damaged header. */
        return status == TXE_OK || status == TXE_ERR_MEMORY ? status : TXE_ERR_DATA;
    }

    if (!decoder->converter)
        decoder->converter = v4lconvert_create_with_dev_ops(device->fd, nullptr, &operations);
    if (!decoder->converter)
        return txe_error_memory(error);
    bool yuv = is_yuv(source->info.format);
    *out = txe_view_of(nullptr, yuv ? TXE_LAYOUT_YUV420 : TXE_LAYOUT_RGB, format->width,
                       format->height, 0);
    size_t room = txe_view_bytes(out);
    TXE_TRY(txe_buffer_reserve(&decoder->pixels, room, error));
    *out = txe_view_of(decoder->pixels.data, out->layout, out->width, out->height, 0);
    out->range = format->range;
    out->matrix = format->matrix;
    struct v4l2_format from = plain_format(format->fourcc, format, format->strides[0], size);
    struct v4l2_format to =
        plain_format(yuv ? V4L2_PIX_FMT_YUV420 : V4L2_PIX_FMT_RGB24, format, out->stride, room);
    if (v4lconvert_convert(decoder->converter, &from, &to, bytes, (int)size, out->pixels,
                           (int)room) >= 0)
        return TXE_OK;
    if (errno == ENOMEM)
        return txe_error_memory(error);
    if (errno != EINVAL)
        return txe_error_set(error, TXE_ERR_DATA, "libv4lconvert cannot decode it");
    return txe_error_set(error, TXE_ERR_UNSUPPORTED,
                         "%s sends %s, which libv4lconvert cannot decode; ask for another format "
                         "('texeleye info' lists them), or decode it with ffmpeg and pipe it in",
                         device->path, source->info.format);
}

void txe_v4l2_decoder_reset(txe_v4l2_decoder *decoder) {
    if (decoder->converter)
        v4lconvert_destroy(decoder->converter);
    decoder->converter = nullptr;
    txe_buffer_free(&decoder->pixels);
}
