#include <libexif/exif-data.h>
#include <string.h>

#include "io/codecs.h"

enum {
    UPRIGHT = 1,
    LAST_ORIENTATION = 8,
    BAND = 32 /* Rows turned together, so that a transposed read stays in the cache. */
};

/* How the stored picture is read to get the upright one. */
typedef struct {
    bool transposed, from_right, from_bottom;
} turn;

static const turn turns[LAST_ORIENTATION + 1] = {
    [2] = {false, true, false}, [3] = {false, true, true}, [4] = {false, false, true},
    [5] = {true, false, false}, [6] = {true, false, true}, [7] = {true, true, true},
    [8] = {true, true, false},
};

static int orientation_in(ExifData *exif) {
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < 2)
        return UPRIGHT;
    return exif_get_short(entry->data, exif_data_get_byte_order(exif));
}

static void copy_turned(txe_picture *dst, const txe_picture *src, turn turn) {
    ptrdiff_t pixel = src->channels, row = (ptrdiff_t)txe_picture_stride(src);
    const uint8_t *corner = (const uint8_t *)src->pixels.data +
                            pixel * (turn.from_right ? src->width - 1 : 0) +
                            row * (turn.from_bottom ? src->height - 1 : 0);
    ptrdiff_t across = turn.from_right ? -pixel : pixel, down = turn.from_bottom ? -row : row;
    ptrdiff_t step_x = turn.transposed ? down : across, step_y = turn.transposed ? across : down;
    for (int top = 0; top < dst->height; top += BAND)
        for (int x = 0; x < dst->width; x++)
            for (int y = top; y < txe_min(top + BAND, dst->height); y++)
                memcpy((uint8_t *)dst->pixels.data + ((ptrdiff_t)y * dst->width + x) * pixel,
                       corner + x * step_x + y * step_y, pixel);
}

txe_status txe_picture_turn_upright(txe_picture *picture, const uint8_t *exif, size_t size,
                                    txe_error *error) {
    ExifData *tags = exif_data_new_from_data(exif, size);
    if (!tags)
        return txe_error_memory(error);
    int orientation = orientation_in(tags);
    exif_data_unref(tags);
    if (orientation <= UPRIGHT || orientation > LAST_ORIENTATION)
        return TXE_OK;

    turn turn = turns[orientation];
    txe_picture upright = {.width = turn.transposed ? picture->height : picture->width,
                           .height = turn.transposed ? picture->width : picture->height,
                           .channels = picture->channels,
                           .sample_bytes = 1};
    TXE_TRY(txe_picture_allocate(&upright, error));
    copy_turned(&upright, picture, turn);
    txe_picture_free(picture);
    *picture = upright;
    return TXE_OK;
}
