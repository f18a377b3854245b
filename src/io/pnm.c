/* Netpbm's PBM, PGM and PPM, as text (P1 to P3) and binary (P4 to P6), and PFM. */
#include <ctype.h>
#include <string.h>

#include "io/codecs.h"
#include "io/output.h"

typedef struct {
    const uint8_t *at, *end;
    bool is_text, is_bitmap;
    int maxval;
    txe_error *error;
} reader;

static txe_status cut_short(const reader *in) {
    return txe_error_set(in->error, TXE_ERR_DATA, "bad PNM: it is cut short");
}

static void skip_comment(reader *in) {
    if (in->at < in->end && *in->at == '#')
        while (in->at < in->end && *in->at != '\n' && *in->at != '\r')
            in->at++;
}

static txe_status read_number(int *out, reader *in, const char *what, int digits) {
    for (skip_comment(in); in->at < in->end && isspace(*in->at); skip_comment(in))
        in->at++;
    if (in->at == in->end)
        return cut_short(in);
    if (!isdigit(*in->at))
        return txe_error_set(in->error, TXE_ERR_DATA, "bad PNM: %s is not a whole number", what);
    for (*out = 0; digits-- && in->at < in->end && isdigit(*in->at); in->at++) {
        if (*out >= INT_MAX / 10)
            return txe_error_set(in->error, TXE_ERR_DATA, "bad PNM: %s is too large", what);
        *out = *out * 10 + *in->at - '0';
    }
    return TXE_OK;
}

static size_t binary_bytes(const txe_picture *picture, const reader *in) {
    size_t row = in->is_bitmap ? txe_divide_up(picture->width, 8)
                               : picture->width * picture->channels * (in->maxval > 255 ? 2 : 1);
    return row * picture->height;
}

/* One white space ends the header. CRLF counts as one where the size leaves no doubt. */
static txe_status find_binary_pixels(reader *in, size_t bytes) {
    skip_comment(in);
    if ((size_t)(in->end - in->at) <= bytes)
        return cut_short(in);
    if (!isspace(*in->at))
        return txe_error_set(in->error, TXE_ERR_DATA, "bad PNM: no white space ends the header");
    bool crlf = (size_t)(in->end - in->at) == bytes + 2 && memcmp(in->at, "\r\n", 2) == 0;
    in->at += crlf ? 2 : 1;
    return TXE_OK;
}

static txe_status read_header(txe_picture *picture, reader *in, txe_encoded file) {
    int width, height;
    TXE_TRY(read_number(&width, in, "the width", INT_MAX));
    TXE_TRY(read_number(&height, in, "the height", INT_MAX));
    if (!in->is_bitmap)
        TXE_TRY(read_number(&in->maxval, in, "the maximum value", INT_MAX));
    if (in->maxval < 1 || in->maxval > UINT16_MAX)
        return txe_error_set(in->error, TXE_ERR_DATA,
                             "bad PNM: the maximum value %d is outside 1 to 65535", in->maxval);
    TXE_TRY(txe_picture_set_size(picture, width, height, in->is_bitmap ? 8 : 1, file));
    picture->sample_bytes = in->maxval > 255 && file.flags & TXE_PICTURE_KEEP_16_BITS ? 2 : 1;
    return in->is_text ? TXE_OK : find_binary_pixels(in, binary_bytes(picture, in));
}

static txe_status read_sample(int *out, reader *in, int x, int width) {
    if (in->is_text) {
        TXE_TRY(read_number(out, in, "a pixel", in->is_bitmap ? 1 : INT_MAX));
    } else if (in->is_bitmap) {
        *out = *in->at >> (7 - x % 8) & 1;
        in->at += x % 8 == 7 || x == width - 1;
    } else {
        *out = *in->at++;
        if (in->maxval > 255)
            *out = *out << 8 | *in->at++;
    }
    if (*out > in->maxval)
        return txe_error_set(in->error, TXE_ERR_DATA,
                             "bad PNM: a pixel of %d is above the maximum value %d", *out,
                             in->maxval);
    if (in->is_bitmap)
        *out = !*out;
    return TXE_OK;
}

static txe_status read_samples(txe_picture *picture, reader *in) {
    uint32_t white = picture->sample_bytes == 2 ? UINT16_MAX : UINT8_MAX;
    int row_samples = picture->width * picture->channels;
    size_t index = 0;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < row_samples; x++, index++) {
            int sample;
            TXE_TRY(read_sample(&sample, in, x, row_samples));
            uint32_t level = (sample * white + in->maxval / 2) / in->maxval;
            if (picture->sample_bytes == 2)
                ((uint16_t *)picture->pixels.data)[index] = (uint16_t)level;
            else
                ((uint8_t *)picture->pixels.data)[index] = (uint8_t)level;
        }
    }
    return TXE_OK;
}

txe_status txe_pnm_decode(txe_picture *picture, txe_encoded in) {
    int kind = in.bytes[1] - '0';
    reader pnm = {.at = in.bytes + TXE_PICTURE_MAGIC,
                  .end = in.bytes + in.size,
                  .is_text = kind <= 3,
                  .is_bitmap = kind % 3 == 1,
                  .maxval = 1,
                  .error = in.error};
    picture->channels = kind % 3 == 0 ? 3 : 1;
    TXE_TRY(read_header(picture, &pnm, in));
    TXE_TRY(txe_picture_allocate(picture, in.error));
    if (pnm.is_text || pnm.maxval != 255)
        return read_samples(picture, &pnm);
    memcpy(picture->pixels.data, pnm.at, binary_bytes(picture, &pnm));
    return TXE_OK;
}

txe_status txe_pnm_write(FILE *file, const txe_view *view, txe_error *) {
    bool wide = view->layout == TXE_LAYOUT_GREY16;
    fprintf(file, "P%d\n%d %d\n%d\n", view->layout == TXE_LAYOUT_RGB ? 6 : 5, view->width,
            view->height, wide ? UINT16_MAX : UINT8_MAX);
    txe_plane plane = txe_view_plane(view, 0);
    for (int y = 0; y < plane.rows; y++) {
        const uint8_t *row = plane.bytes + plane.stride * y;
        if (!wide)
            fwrite(row, 1, plane.row_bytes, file);
        for (int i = 0; wide && i < plane.row_bytes; i++)
            putc_unlocked(row[i ^ 1], file); /* The high byte goes first. */
    }
    return TXE_OK;
}

txe_status txe_pfm_save(const char *path, const float *values, int width, int height,
                        txe_error *error) {
    TXE_TRY(txe_check_size(width, height, error));
    txe_output output;
    TXE_TRY(txe_output_open(&output, path, error));
    fprintf(output.file, "Pf\n%d %d\n%s\n", width, height,
            __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "-1.0" : "1.0");
    for (int y = height - 1; y >= 0; y--)
        fwrite(values + (size_t)y * width, sizeof *values, width, output.file);
    return txe_output_close(&output, TXE_OK, error);
}
