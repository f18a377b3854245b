/* An image past the texture limit is a grid of textures. Work on it goes block by block: each
 * block is gathered with a margin into an ordinary image, so operations never see a tile. */
#ifndef TXE_TILES_H
#define TXE_TILES_H

#include "core/image.h"

typedef struct txe_tiles {
    int references;
    int across, count;
    txe_image tiles[]; /* Row by row. All but the last of each are as large as a texture gets. */
} txe_tiles;

/* Steps through blocks that fit a texture in any format, starting from {}. An image that is not
 * tiled is one block.
 *
 *     for (txe_rect block = {}; txe_next_block(&block, image);)
 */
bool txe_next_block(txe_rect *block, const txe_image *image);

/* The same for any image, with room for a margin of pixels on each side. */
bool txe_next_block_within(txe_rect *block, const txe_context *ctx, txe_shape shape, int margin);

/* Makes `part` an ordinary image of a rectangle of pixels, whose x is a multiple of 4. */
txe_status txe_gather(txe_image *part, const txe_image *src, txe_rect rect);

/* Makes the result for `window` of the source. It has that size, and may have any format. */
typedef txe_status txe_block_work(txe_image *result, txe_rect window, const void *user);

/* Builds `dst` from the middles of windows that overlap by `reach`. */
txe_status txe_work_in_blocks(txe_image *dst, txe_shape shape, int reach, txe_block_work *work,
                              const void *user);

#endif
