#include "detect/sparse.h"

#include <endian.h>
#include <string.h>

#include "core/draw.h"
#include "core/transfer.h"
#include "detect/detector.h"
#include "shaders.h"

enum {
    BATCH_COLUMNS = 64,
    PIXELS_FOR_EACH_PLACE = 64, /* One batch serves an image up to this dense. */
};

txe_status txe_read_bits(txe_bits *bits, const txe_image *mask) {
    txe_shape shape = mask->shape;
    *bits =
        (txe_bits){.width = shape.width, .height = shape.height, .stride = shape.width / 64 + 1};
    size_t count = (size_t)bits->stride * bits->height;
    bits->words = txe_scratch(mask->ctx, TXE_SCRATCH_BITS, count * sizeof *bits->words);
    if (!bits->words)
        return TXE_ERR_MEMORY;

    txe_image packed = txe_image_empty(mask->ctx);
    txe_status status = txe_draw(&(txe_pass){
        .shader = &txe_shader_sparse_bits,
        .dst = &packed,
        .shape = {TXE_FORMAT_TEXELS, 2 * bits->stride, bits->height},
        .inputs = {{"src", mask}},
    });
    if (status == TXE_OK)
        status = txe_read_texels(bits->words, 0, &packed);
    txe_image_reset(&packed);
    TXE_TRY(status);

    for (size_t i = 0; i < count; i++)
        bits->words[i] = le64toh(bits->words[i]);
    for (int y = 0; y < bits->height; y++)
        txe_bits_row(bits, y)[bits->stride - 1] &= (UINT64_C(1) << bits->width % 64) - 1;
    return TXE_OK;
}

static txe_status list_bits(txe_spots *spots, txe_context *ctx, const txe_bits *bits) {
    *spots = (txe_spots){0};
    for (int y = 0, room = 0; y < bits->height; y++) {
        if (spots->count + bits->width > room) {
            room = spots->count + spots->count / 2 + bits->width;
            spots->items = txe_scratch(ctx, TXE_SCRATCH_SPOTS, room * sizeof *spots->items);
            if (!spots->items)
                return TXE_ERR_MEMORY;
        }
        const uint64_t *row = txe_bits_row(bits, y);
        txe_spot *next = spots->items + spots->count;
        for (int i = 0; i < bits->stride; i++)
            for (uint64_t word = row[i]; word; word &= word - 1)
                *next++ = (txe_spot){64 * i + __builtin_ctzll(word), y, 0};
        spots->count = (int)(next - spots->items);
    }
    return TXE_OK;
}

/* The batch's shape depends on the image alone, so that a steady loop makes no textures. */
static txe_shape batch_shape(const txe_image *values) {
    int places = values->shape.width * values->shape.height / PIXELS_FOR_EACH_PLACE;
    int limit = txe_context_info(values->ctx).max_texture_size;
    return (txe_shape){TXE_FORMAT_TEXELS, txe_min(BATCH_COLUMNS, limit),
                       txe_clamp(places / BATCH_COLUMNS, 8, limit)};
}

static txe_status gather(txe_spot *spots, int count, txe_image *batch, const txe_image *values) {
    txe_shape shape = batch_shape(values);
    uint16_t(*texels)[2] =
        txe_scratch(values->ctx, TXE_SCRATCH_TEXELS, sizeof *texels * shape.width * shape.height);
    if (!texels)
        return TXE_ERR_MEMORY;
    memset(texels, 0, sizeof *texels * shape.width * shape.height);
    for (int i = 0; i < count; i++) {
        texels[i][0] = htole16(spots[i].x);
        texels[i][1] = htole16(spots[i].y);
    }
    txe_rect used = {0, 0, shape.width, txe_divide_up(count, shape.width)};
    TXE_TRY(txe_write_texels(batch, shape, texels, 0));
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_sparse_gather,
        .dst = batch,
        .shape = shape,
        .inputs = {{"src", values}, {"places", batch}},
        .region = used,
    }));
    TXE_TRY(txe_read_region(texels, batch, used));
    for (int i = 0; i < count; i++)
        spots[i].value = le16toh(texels[i][0]);
    return TXE_OK;
}

txe_status txe_read_spots(txe_spots *spots, const txe_image *mask, const txe_image *values) {
    txe_bits bits;
    TXE_TRY(txe_read_bits(&bits, mask));
    TXE_TRY(list_bits(spots, mask->ctx, &bits));
    txe_shape shape = batch_shape(values);
    txe_image batch = txe_image_empty(mask->ctx);
    txe_status status = TXE_OK;
    for (int done = 0, most = shape.width * shape.height; done < spots->count && status == TXE_OK;
         done += most)
        status = gather(spots->items + done, txe_min(most, spots->count - done), &batch, values);
    txe_image_reset(&batch);
    return status;
}

/* One round of a radix sort, on the byte that `shift` names. */
static void sort_by_byte(txe_spot *sorted, txe_spots spots, int shift) {
    int starts[256] = {0};
    for (int i = 0; i < spots.count; i++)
        starts[spots.items[i].value >> shift & 255]++;
    for (int byte = 255, start = 0; byte >= 0; byte--) {
        int count = starts[byte];
        starts[byte] = start;
        start += count;
    }
    for (int i = 0; i < spots.count; i++)
        sorted[starts[spots.items[i].value >> shift & 255]++] = spots.items[i];
}

/* Dense images give tens of thousands of spots, on which qsort would take most of the time. */
txe_status txe_sort_spots(txe_spots *sorted, txe_context *ctx, txe_spots spots) {
    txe_spot *halves = txe_scratch(ctx, TXE_SCRATCH_SORTED, sizeof *halves * 2 * spots.count);
    if (!halves)
        return TXE_ERR_MEMORY;
    int highest = 1;
    for (int i = 0; i < spots.count; i++)
        highest = txe_max(highest, spots.items[i].value);
    for (int round = 0; highest; round++, highest >>= 8) {
        txe_spot *half = round % 2 ? halves + spots.count : halves;
        sort_by_byte(half, spots, 8 * round);
        spots.items = half;
    }
    *sorted = spots;
    return TXE_OK;
}
