#include "camera/v4l2_decode.h"

#include <errno.h>
#include <libv4l-plugin.h>
#include <libv4lconvert.h>
#include <sys/ioctl.h>

#include "camera/v4l2_formats.h"
#include "core/context.h"

/* libv4lconvert's own would make raw system calls, which libcamerify cannot answer. */
static int call_through_libc(void *unused, int fd, unsigned long request, void *argument) {
    (void)unused;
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

txe_status txe_v4l2_decode(txe_view *out, txe_v4l2_decoder *decoder, const txe_source *source,
                           const txe_v4l2 *device, const txe_v4l2_format *format, uint8_t *bytes,
                           size_t size) {
    static const struct libv4l_dev_ops operations = {.ioctl = call_through_libc};
    txe_error *error = txe_error_of(source->ctx);
    txe_source_plugins plugins = txe_registered_sources(source->ctx);
    if (txe_v4l2_is_jpeg(format->fourcc) && plugins.decode_jpeg)
        return plugins.decode_jpeg(out, &decoder->pixels, bytes, size, source->opts.grey, error);

    if (!decoder->converter)
        decoder->converter = v4lconvert_create_with_dev_ops(device->fd, NULL, &operations);
    if (!decoder->converter)
        return txe_error_memory(error);
    *out = txe_view_of(NULL, TXE_LAYOUT_RGB, format->width, format->height, 0);
    size_t rgb_size = txe_view_bytes(out);
    TXE_TRY(txe_buffer_reserve(&decoder->pixels, rgb_size, error));
    out->pixels = decoder->pixels.data;
    struct v4l2_format from = plain_format(format->fourcc, format, format->strides[0], size);
    struct v4l2_format to = plain_format(V4L2_PIX_FMT_RGB24, format, out->stride, rgb_size);
    if (v4lconvert_convert(decoder->converter, &from, &to, bytes, (int)size, out->pixels,
                           (int)rgb_size) >= 0)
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
    decoder->converter = NULL;
    txe_buffer_free(&decoder->pixels);
}
