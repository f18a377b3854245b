#include "io/codecs.h"

#include <jpeglib.h>

#include <jerror.h>
#include <setjmp.h>
#include <string.h>

enum {
    QUALITY = 95,
    MAX_SCANS = 256, /* Each is a pass over the whole picture. Encoders write about ten. */
    EXIF_MARKER = JPEG_APP0 + 1,
    BEST_PIXELS_PER_BYTE = 8 * DCTSIZE2 * 4 /* A bit for each subsampled block. */
};

/* libjpeg reports a failure by a call that must not return. */
typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    txe_error *error;
} trap;

static void on_error(j_common_ptr codec) {
    trap *trap = (void *)codec->err;
    char text[JMSG_LENGTH_MAX] = "it is cut short";
    if (codec->err->msg_code != JWRN_JPEG_EOF)
        codec->err->format_message(codec, text);
    txe_error_format(trap->error, "bad JPEG: %s", text);
    longjmp(trap->escape, 1);
}

/* After most warnings libjpeg makes pixels up. These few, common in cameras, cost none. */
static void on_message(j_common_ptr codec, int level) {
    int code = codec->err->msg_code;
    bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                    code == JWRN_NOT_SEQUENTIAL || code == JWRN_ADOBE_XFORM;
    if (level < 0 && !harmless)
        on_error(codec);
}

static void on_progress(j_common_ptr codec) {
    trap *trap = (void *)codec->err;
    if (((j_decompress_ptr)codec)->input_scan_number <= MAX_SCANS)
        return;
    txe_error_format(trap->error, "the JPEG has more than the limit of %d scans", MAX_SCANS);
    longjmp(trap->escape, 1);
}

static struct jpeg_error_mgr *set_trap(trap *trap, txe_error *error) {
    jpeg_std_error(&trap->manager);
    trap->manager.error_exit = on_error;
    trap->manager.emit_message = on_message;
    trap->error = error;
    return &trap->manager;
}

/* In place. The inks are stored inverted, as Adobe's programs began to. */
static void cmyk_to_rgb(txe_picture *picture) {
    uint8_t *rgb = picture->pixels.data;
    const uint8_t *cmyk = rgb;
    for (size_t left = (size_t)picture->width * picture->height; left; left--, cmyk += 4) {
        int white = cmyk[3];
        for (int i = 0; i < 3; i++)
            *rgb++ = (uint8_t)((cmyk[i] * white + 127) / 255);
    }
    picture->channels = 3;
}

static txe_status read_rows(txe_picture *picture, j_decompress_ptr codec, txe_error *error) {
    jpeg_start_decompress(codec);
    picture->channels = codec->output_components;
    picture->sample_bytes = 1;
    TXE_TRY(txe_picture_allocate(picture, error));
    while (codec->output_scanline < codec->output_height) {
        JSAMPROW row =
            (uint8_t *)picture->pixels.data + txe_picture_stride(picture) * codec->output_scanline;
        jpeg_read_scanlines(codec, &row, 1);
    }
    if (codec->out_color_space == JCS_CMYK)
        cmyk_to_rgb(picture);
    return TXE_OK;
}

/* libjpeg-turbo supplies the standard Huffman tables that MJPEG frames leave out. */
static txe_status read_jpeg(txe_picture *picture, j_decompress_ptr codec, txe_encoded in) {
    jpeg_mem_src(codec, in.bytes, in.size);
    jpeg_save_markers(codec, EXIF_MARKER, 0xffff);
    jpeg_read_header(codec, TRUE);
    TXE_TRY(txe_picture_set_size(picture, codec->image_width, codec->image_height,
                                 BEST_PIXELS_PER_BYTE, in));
    if (codec->out_color_space == JCS_UNKNOWN)
        return txe_error_set(in.error, TXE_ERR_DATA, "a JPEG of %d channels is not grey or colour",
                             codec->num_components);
    if (in.flags & TXE_PICTURE_LUMA_WILL_DO && codec->jpeg_color_space == JCS_YCbCr)
        codec->out_color_space = JCS_GRAYSCALE;
    TXE_TRY(read_rows(picture, codec, in.error));
    for (jpeg_saved_marker_ptr marker = codec->marker_list; marker; marker = marker->next)
        if (marker->data_length > 6 && memcmp(marker->data, "Exif\0", 6) == 0)
            return txe_picture_turn_upright(picture, marker->data, marker->data_length, in.error);
    return TXE_OK;
}

static txe_status try_read(txe_picture *picture, j_decompress_ptr codec, txe_encoded in) {
    if (setjmp(((trap *)codec->err)->escape))
        return codec->err->msg_code == JERR_OUT_OF_MEMORY ? TXE_ERR_MEMORY : TXE_ERR_DATA;
    struct jpeg_progress_mgr progress = {.progress_monitor = on_progress};
    jpeg_create_decompress(codec);
    codec->progress = &progress;
    txe_status status = read_jpeg(picture, codec, in);
    codec->progress = nullptr;
    return status;
}

txe_status txe_jpeg_decode(txe_picture *picture, txe_encoded in) {
    trap trap;
    struct jpeg_decompress_struct codec = {.err = set_trap(&trap, in.error)};
    txe_status status = try_read(picture, &codec, in);
    jpeg_destroy_decompress(&codec);
    return status;
}

static txe_status try_write(FILE *file, j_compress_ptr codec, const txe_view *view) {
    if (setjmp(((trap *)codec->err)->escape))
        return TXE_ERR_IO;
    jpeg_create_compress(codec);
    jpeg_stdio_dest(codec, file);
    codec->image_width = view->width;
    codec->image_height = view->height;
    codec->input_components = txe_layout_describe(view->layout)->pixel_bytes;
    codec->in_color_space = view->layout == TXE_LAYOUT_RGB ? JCS_RGB : JCS_GRAYSCALE;
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, QUALITY, TRUE);
    jpeg_start_compress(codec, TRUE);
    while (codec->next_scanline < codec->image_height) {
        JSAMPROW row = (uint8_t *)view->pixels + view->stride * codec->next_scanline;
        jpeg_write_scanlines(codec, &row, 1);
    }
    jpeg_finish_compress(codec);
    return TXE_OK;
}

txe_status txe_jpeg_write(FILE *file, const txe_view *view, txe_error *error) {
    trap trap;
    struct jpeg_compress_struct codec = {.err = set_trap(&trap, error)};
    txe_status status = try_write(file, &codec, view);
    jpeg_destroy_compress(&codec);
    return status;
}
