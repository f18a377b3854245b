#include "detect/sparse.h"

#include <endian.h>
#include <string.h>

#include "core/draw.h"
#include "core/tiles.h"
#include "core/transfer.h"
#include "detect/detector.h"
#include "shaders.h"

enum {
    BATCH_COLUMNS = 64,
    PIXELS_FOR_EACH_PLACE = 256, /* One batch serves an image up to this dense. */
};

static txe_status read_block(const txe_bits *bits, txe_image *work, const txe_image *mask,
                             txe_rect block) {
    TXE_TRY(txe_gather(work, mask, block));
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_sparse_bits,
        .dst = work,
        .shape = {TXE_FORMAT_TEXELS, 2 * (block.width / 64 + 1), block.height},
        .inputs = {{"src", work}},
    }));
    return txe_read_texels(txe_bits_row(bits, block.y) + block.x / 64,
                           bits->stride * sizeof *bits->words, work);
}

/* Each block starts at a whole word, and its spare last word is overwritten by the next. */
static txe_status read_blocks(const txe_bits *bits, txe_image *work, const txe_image *mask) {
    int rows = txe_context_info(mask->ctx).max_texture_size;
    int width = mask->tiles ? txe_max(rows / 16, 1) * 64 : bits->width;
    for (int y = 0; y < bits->height; y += rows)
        for (int x = 0; x < bits->width; x += width)
            TXE_TRY(read_block(bits, work, mask,
                               (txe_rect){x, y, txe_min(width, bits->width - x),
                                          txe_min(rows, bits->height - y)}));
    return TXE_OK;
}

txe_status txe_bits_allocate(txe_bits *bits, txe_context *ctx) {
    bits->stride = bits->width / 64 + 1;
    bits->words =
        txe_scratch(ctx, TXE_SCRATCH_BITS, sizeof *bits->words * bits->stride * bits->height);
    return bits->words ? TXE_OK : TXE_ERR_MEMORY;
}

txe_status txe_read_bits(txe_bits *bits, const txe_image *mask) {
    *bits = (txe_bits){.width = mask->shape.width, .height = mask->shape.height};
    TXE_TRY(txe_bits_allocate(bits, mask->ctx));

    txe_image work = txe_image_empty(mask->ctx);
    txe_status status = read_blocks(bits, &work, mask);
    txe_image_reset(&work);
    TXE_TRY(status);

    for (size_t i = 0; i < (size_t)bits->stride * bits->height; i++)
        bits->words[i] = le64toh(bits->words[i]);
    for (int y = 0; y < bits->height; y++)
        txe_bits_row(bits, y)[bits->stride - 1] &= (UINT64_C(1) << bits->width % 64) - 1;
    return TXE_OK;
}

static txe_status append_bits(txe_spots *spots, txe_context *ctx, const txe_bits *bits) {
    for (int y = 0, room = 0; y < bits->height; y++) {
        if (y == 0 || spots->count + bits->width > room) {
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
                       txe_clamp(places / BATCH_COLUMNS, BATCH_COLUMNS, limit)};
}

static txe_status gather(txe_spot *spots, int count, txe_image *batch, const txe_image *values) {
    txe_shape shape = batch_shape(values);
    uint16_t (*texels)[2] =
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

typedef struct {
    txe_image mask, values, batch;
} block_images;

static txe_status append_block(txe_spots *spots, block_images *part, const txe_image *mask,
                               const txe_image *values, txe_rect block) {
    TXE_TRY(txe_gather(&part->mask, mask, block));
    TXE_TRY(txe_gather(&part->values, values, block));
    txe_bits bits;
    TXE_TRY(txe_read_bits(&bits, &part->mask));
    int first = spots->count;
    TXE_TRY(append_bits(spots, mask->ctx, &bits));
    txe_shape shape = batch_shape(&part->values);
    for (int done = first, most = shape.width * shape.height; done < spots->count; done += most)
        TXE_TRY(gather(spots->items + done, txe_min(most, spots->count - done), &part->batch,
                       &part->values));
    for (int i = first; i < spots->count; i++) {
        spots->items[i].x += block.x;
        spots->items[i].y += block.y;
    }
    return TXE_OK;
}

txe_status txe_read_spots(txe_spots *spots, const txe_image *mask, const txe_image *values) {
    *spots = (txe_spots){};
    txe_image empty = txe_image_empty(mask->ctx);
    block_images part = {empty, empty, empty};
    txe_status status = TXE_OK;
    for (txe_rect block = {}; status == TXE_OK && txe_next_block(&block, values);)
        status = append_block(spots, &part, mask, values, block);
    txe_image_reset(&part.mask);
    txe_image_reset(&part.values);
    txe_image_reset(&part.batch);
    return status;
}

/* One round of a radix sort, on the byte that `shift` names. */
static void sort_by_byte(txe_spot *sorted, txe_spots spots, int shift) {
    int starts[256] = {};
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
