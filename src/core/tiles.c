#include "core/tiles.h"

#include <stdlib.h>

#include "core/draw.h"
#include "core/gpu.h"

static int round_up_to_texels(int pixels) {
    return txe_divide_up(pixels, 4) * 4;
}

static int block_side(const txe_context *ctx, int margin) {
    return (ctx->max_texture_size - 2 * round_up_to_texels(margin)) / 4 * 4;
}

bool txe_next_block_within(txe_rect *block, const txe_context *ctx, txe_shape shape, int margin) {
    int side = block_side(ctx, margin);
    block->x += block->width;
    if (block->x >= shape.width) {
        block->x = 0;
        block->y += block->height;
    }
    block->width = txe_min(side, shape.width - block->x);
    block->height = txe_min(side, shape.height - block->y);
    return block->height > 0;
}

bool txe_next_block(txe_rect *block, const txe_image *image) {
    if (image->tiles)
        return txe_next_block_within(block, image->ctx, image->shape, 0);
    bool first = block->width == 0;
    *block = (txe_rect){0, 0, image->shape.width, image->shape.height};
    return first;
}

static txe_status allocate(txe_image *image, txe_shape shape) {
    txe_context *ctx = image->ctx;
    if (txe_fits_texture(ctx, shape))
        return txe_image_allocate(image, shape);
    int height = ctx->max_texture_size, width = height * txe_lanes(shape.format);
    int across = txe_divide_up(shape.width, width);
    int count = across * txe_divide_up(shape.height, height);
    txe_tiles *grid = calloc(1, sizeof *grid + count * sizeof grid->tiles[0]);
    if (!grid)
        return txe_fail_memory(ctx);
    *grid = (txe_tiles){.references = 1, .across = across, .count = count};
    *image = (txe_image){.ctx = ctx, .shape = shape, .tiles = grid};
    for (int i = 0; i < count; i++) {
        grid->tiles[i] = txe_image_empty(ctx);
        txe_shape part = {shape.format, txe_min(width, shape.width - i % across * width),
                          txe_min(height, shape.height - i / across * height)};
        TXE_TRY(txe_image_allocate(&grid->tiles[i], part));
    }
    return TXE_OK;
}

static txe_rect in_texels(txe_rect rect, txe_format format) {
    int lanes = txe_lanes(format);
    return (txe_rect){rect.x / lanes, rect.y, txe_divide_up(rect.width, lanes), rect.height};
}

/* Copies between a rectangle of an image that may be tiled, and (x, y) in an ordinary one. */
static txe_status exchange(txe_image *whole, txe_rect rect, txe_image *part, int x, int y,
                           bool to_whole) {
    int side = whole->ctx->max_texture_size;
    rect = in_texels(rect, whole->shape.format);
    x /= txe_lanes(whole->shape.format);
    for (int row = rect.y / side; row * side < rect.y + rect.height; row++) {
        for (int column = rect.x / side; column * side < rect.x + rect.width; column++) {
            txe_image *tile =
                whole->tiles ? &whole->tiles->tiles[row * whole->tiles->across + column] : whole;
            txe_rect shared =
                txe_intersect(rect, (txe_rect){column * side, row * side, side, side});
            txe_rect in_tile = {shared.x - column * side, shared.y - row * side, shared.width,
                                shared.height};
            txe_rect in_part = {x + shared.x - rect.x, y + shared.y - rect.y, shared.width,
                                shared.height};
            TXE_TRY(to_whole ? txe_paste(tile, in_tile.x, in_tile.y, part, in_part)
                             : txe_paste(part, in_part.x, in_part.y, tile, in_tile));
        }
    }
    return TXE_OK;
}

txe_status txe_gather(txe_image *part, const txe_image *src, txe_rect rect) {
    txe_shape shape = {src->shape.format, rect.width, rect.height};
    if (!src->tiles && txe_same_shape(shape, src->shape)) {
        txe_image_share(part, src);
        return TXE_OK;
    }
    TXE_TRY(txe_image_allocate(part, shape));
    return exchange((txe_image *)src, rect, part, 0, 0, false);
}

static txe_status add_block(txe_image *whole, txe_shape shape, txe_rect block, txe_rect window,
                            txe_image *result) {
    shape.format = result->shape.format;
    if (whole->shape.format == TXE_FORMAT_NONE)
        TXE_TRY(allocate(whole, shape));
    return exchange(whole, block, result, block.x - window.x, block.y - window.y, true);
}

txe_status txe_work_in_blocks(txe_image *dst, txe_shape shape, int reach, txe_block_work *work,
                              const void *user) {
    txe_context *ctx = dst->ctx;
    if (ctx->broken)
        return ctx->broken;
    if (block_side(ctx, reach) < 4)
        return txe_fail(ctx, TXE_ERR_LIMIT,
                        "a filter that reaches %d pixels is too large for tiles within this GPU's "
                        "texture limit of %d",
                        reach, ctx->max_texture_size);
    txe_image whole = txe_image_empty(ctx), result = txe_image_empty(ctx);
    txe_status status = TXE_OK;
    int margin = round_up_to_texels(reach);
    for (txe_rect block = {};
         status == TXE_OK && txe_next_block_within(&block, ctx, shape, margin);) {
        txe_rect window =
            txe_intersect((txe_rect){block.x - margin, block.y - margin, block.width + 2 * margin,
                                     block.height + 2 * margin},
                          (txe_rect){0, 0, shape.width, shape.height});
        status = work(&result, window, user);
        if (status == TXE_OK)
            status = add_block(&whole, shape, block, window, &result);
    }
    if (status == TXE_OK)
        txe_image_move(dst, &whole);
    txe_image_reset(&whole);
    txe_image_reset(&result);
    return status;
}
