#include "io/picture.h"

#include <inttypes.h>
#include <string.h>

#include "io/codecs.h"
#include "io/output.h"

static txe_decode_function *decoder_for(const uint8_t *bytes, size_t size) {
    if (size < TXE_PICTURE_MAGIC)
        return nullptr;
    if (bytes[0] == 0x89 && bytes[1] == 'P')
        return txe_png_decode;
    if (bytes[0] == 0xff && bytes[1] == 0xd8)
        return txe_jpeg_decode;
    return bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6' ? txe_pnm_decode : nullptr;
}

bool txe_is_picture(const void *bytes, size_t size) {
    return decoder_for(bytes, size);
}

txe_status txe_picture_set_size(txe_picture *picture, int64_t width, int64_t height,
                                double pixels_per_byte, txe_encoded in) {
    txe_status status = txe_check_size(width, height, in.error);
    if (status != TXE_OK)
        return status == TXE_ERR_LIMIT ? status : TXE_ERR_DATA;
    if ((double)(width * height) > pixels_per_byte * (double)in.size)
        return txe_error_set(in.error, TXE_ERR_DATA,
                             "it is cut short: %zu bytes cannot hold %" PRId64 "x%" PRId64
                             " pixels",
                             in.size, width, height);
    picture->width = (int)width;
    picture->height = (int)height;
    return TXE_OK;
}

txe_status txe_picture_allocate(txe_picture *picture, txe_error *error) {
    return txe_buffer_reserve(&picture->pixels, txe_picture_stride(picture) * picture->height,
                              error);
}

txe_status txe_picture_decode(txe_picture *picture, const void *bytes, size_t size, unsigned flags,
                              txe_error *error) {
    txe_decode_function *decode = decoder_for(bytes, size);
    if (!decode)
        return txe_error_set(error, TXE_ERR_DATA, "it is %s",
                             size ? "not a PNG, JPEG or PNM picture" : "empty");
    return decode(picture, (txe_encoded){bytes, size, flags, error});
}

/* Stops early at a file that is no picture, since that may have no end. */
static txe_status read_all(txe_buffer *bytes, size_t *size, FILE *file, txe_error *error) {
    for (size_t room = 1 << 16;; room *= 2) {
        TXE_TRY(txe_buffer_reserve(bytes, room, error));
        *size += fread((uint8_t *)bytes->data + *size, 1, room - *size, file);
        if (ferror(file))
            return txe_error_errno(error, "cannot read it");
        if (*size < room || !txe_is_picture(bytes->data, *size))
            return TXE_OK;
        if (room >= TXE_MAX_PICTURE_FILE)
            return txe_error_set(error, TXE_ERR_LIMIT, "a picture's file must be under %d MiB",
                                 TXE_MAX_PICTURE_FILE >> 20);
    }
}

txe_status txe_picture_load(txe_picture *picture, const char *path, unsigned flags,
                            txe_error *error) {
    if (!path)
        return txe_error_set(error, TXE_ERR_ARGUMENT, "the picture's path is NULL");
    FILE *file = fopen(path, "rbe");
    if (!file)
        return txe_error_errno(error, "cannot open %s", path);
    txe_buffer bytes = {};
    size_t size = 0;
    txe_status status = read_all(&bytes, &size, file, error);
    fclose(file);
    if (status == TXE_OK)
        status = txe_picture_decode(picture, bytes.data, size, flags, error);
    txe_buffer_free(&bytes);
    if (status != TXE_OK)
        txe_error_format(error, "%s: %s", path, error->message);
    return status;
}

void txe_picture_free(txe_picture *picture) {
    txe_buffer_free(&picture->pixels);
    *picture = (txe_picture){};
}

txe_view txe_picture_view(const txe_picture *picture) {
    txe_layout layout = picture->sample_bytes == 2 ? TXE_LAYOUT_GREY16
                        : picture->channels == 4   ? TXE_LAYOUT_RGBA
                        : picture->channels == 3   ? TXE_LAYOUT_RGB
                                                   : TXE_LAYOUT_GREY;
    return txe_view_of(picture->pixels.data, layout, picture->width, picture->height, 0);
}

static const txe_picture_format formats[] = {
    {"png", TXE_LAYOUT_GREY, TXE_LAYOUT_RGB, true, txe_png_write},
    {"jpg jpeg", TXE_LAYOUT_GREY, TXE_LAYOUT_RGB, false, txe_jpeg_write},
    {"pnm", TXE_LAYOUT_GREY, TXE_LAYOUT_RGB, true, txe_pnm_write},
    {"pgm", TXE_LAYOUT_GREY, TXE_LAYOUT_GREY, true, txe_pnm_write},
    {"ppm", TXE_LAYOUT_RGB, TXE_LAYOUT_RGB, false, txe_pnm_write},
};

const txe_picture_format *txe_picture_format_of(const char *path) {
    for (int i = 0; path && i < TXE_COUNT(formats); i++)
        if (txe_has_extension(path, formats[i].extensions))
            return &formats[i];
    return nullptr;
}

txe_status txe_picture_layout(txe_layout *layout, const char *path, txe_format format,
                              txe_error *error) {
    const txe_picture_format *file = txe_picture_format_of(path);
    if (!file)
        return txe_error_set(error, TXE_ERR_ARGUMENT,
                             "cannot tell the format of '%s'; end the name with .png, .jpg, .pgm, "
                             ".ppm or .pnm",
                             path ? path : "(NULL)");
    if (format == TXE_FORMAT_GREY || format == TXE_FORMAT_COLOUR)
        *layout = format == TXE_FORMAT_GREY ? file->for_grey : file->for_colour;
    else if (format == TXE_FORMAT_GREY16 && file->has_16_bits)
        *layout = TXE_LAYOUT_GREY16;
    else
        return txe_error_set(error, TXE_ERR_ARGUMENT, "%s cannot hold an image of format %s%s",
                             path, txe_format_name(format),
                             format == TXE_FORMAT_GREY16 ? "; .png and .pgm can" : "");
    return TXE_OK;
}

txe_status txe_picture_save(const char *path, const txe_view *view, txe_error *error) {
    TXE_TRY(txe_check_view(view, error));
    txe_layout layout = view->layout;
    txe_format format = layout == TXE_LAYOUT_GREY16 ? TXE_FORMAT_GREY16
                        : layout == TXE_LAYOUT_GREY ? TXE_FORMAT_GREY
                                                    : TXE_FORMAT_COLOUR;
    TXE_TRY(txe_picture_layout(&layout, path, format, error));
    if (view->layout != layout && view->layout != TXE_LAYOUT_GREY && view->layout != TXE_LAYOUT_RGB)
        return txe_error_set(error, TXE_ERR_ARGUMENT, "%s cannot be written from %s pixels", path,
                             txe_layout_name(view->layout));
    txe_output output;
    TXE_TRY(txe_output_open(&output, path, error));
    txe_status status = txe_picture_format_of(path)->write(output.file, view, error);
    /* A full disk says more than the encoder's word for it. */
    return txe_output_close(&output, ferror(output.file) ? TXE_OK : status, error);
}
