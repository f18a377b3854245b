#include <png.h>
#include <string.h>
#include <zlib.h>

#include "io/codecs.h"

constexpr double BEST_DEFLATE_RATIO = 1032.0;
#define HOST_IS_LITTLE_ENDIAN (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)

static void on_error(png_structp png, png_const_charp text) {
    txe_error_format(png_get_error_ptr(png), "bad PNG: %s", text);
    png_longjmp(png, 1);
}

static void on_warning(png_structp, png_const_charp) {
}

static void on_read(png_structp png, png_bytep bytes, size_t count) {
    txe_encoded *rest = png_get_io_ptr(png);
    if (count > rest->size)
        png_error(png, "it is cut short");
    memcpy(bytes, rest->bytes, count);
    rest->bytes += count;
    rest->size -= count;
}

static txe_status read_png(txe_picture *picture, png_structp png, png_infop info, txe_encoded in) {
    /* Text and profiles are of no use here, and may inflate to any size. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    int bits = png_get_bit_depth(png, info) * png_get_channels(png, info);
    TXE_TRY(txe_picture_set_size(picture, png_get_image_width(png, info),
                                 png_get_image_height(png, info), BEST_DEFLATE_RATIO * 8 / bits,
                                 in));
    png_set_expand(png);
    if (!(in.flags & TXE_PICTURE_KEEP_ALPHA))
        png_set_strip_alpha(png);
    if (!(in.flags & TXE_PICTURE_KEEP_16_BITS))
        png_set_strip_16(png);
    else if (HOST_IS_LITTLE_ENDIAN)
        png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    picture->channels = png_get_channels(png, info);
    picture->sample_bytes = png_get_bit_depth(png, info) / 8;
    TXE_TRY(txe_picture_allocate(picture, in.error));
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < picture->height; y++)
            png_read_row(png, (uint8_t *)picture->pixels.data + txe_picture_stride(picture) * y,
                         nullptr);
    png_read_end(png, nullptr);
    return TXE_OK;
}

static txe_status try_read(txe_picture *picture, png_structp png, png_infop info, txe_encoded in) {
    if (setjmp(png_jmpbuf(png)))
        return TXE_ERR_DATA;
    return read_png(picture, png, info, in);
}

txe_status txe_png_decode(txe_picture *picture, txe_encoded in) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, in.error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    txe_encoded rest = in;
    png_set_read_fn(png, &rest, on_read);
    txe_status status = info ? try_read(picture, png, info, in) : txe_error_memory(in.error);
    png_destroy_read_struct(&png, &info, nullptr);
    return status;
}

static txe_status try_write(FILE *file, png_structp png, png_infop info, const txe_view *view) {
    if (setjmp(png_jmpbuf(png)))
        return TXE_ERR_IO;
    png_init_io(png, file);
    png_set_IHDR(png, info, view->width, view->height, view->layout == TXE_LAYOUT_GREY16 ? 16 : 8,
                 view->layout == TXE_LAYOUT_RGB ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_GRAY,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* Several times as fast as the defaults, for files that are a little larger. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
    png_set_compression_level(png, Z_BEST_SPEED);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    png_set_swap(png);
    for (int y = 0; y < view->height; y++)
        png_write_row(png, (const uint8_t *)view->pixels + view->stride * y);
    png_write_end(png, nullptr);
    return TXE_OK;
}

txe_status txe_png_write(FILE *file, const txe_view *view, txe_error *error) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    txe_status status = info ? try_write(file, png, info, view) : txe_error_memory(error);
    png_destroy_write_struct(&png, &info);
    return status;
}
