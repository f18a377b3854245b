#include "life/life.h"

#include <stdlib.h>

#include <texeleye/filter.h>
#include <texeleye/statistics.h>

#include "base/layout.h"
#include "core/draw.h"
#include "core/operation.h"
#include "core/tiles.h"
#include "shaders.h"

enum {
    COLUMNS = 4, /* Of cells, in a texel. */
    ROWS = TXE_LIFE_ROWS,
    TORUS_MARGIN = 6,
    ALL_COUNTS = (1 << 9) - 1,
    BRIGHT = 128
};

txe_life_opts txe_life_defaults(void) {
    return (txe_life_opts){.rule = {.born = 1 << 3, .survives = 1 << 2 | 1 << 3}};
}

static int margin_for(const txe_life_opts *opts) {
    return opts->wrap ? TORUS_MARGIN : 1;
}

static txe_status check_opts(txe_context *ctx, const txe_life_opts *opts) {
    if (!opts || opts->rule.born > ALL_COUNTS || opts->rule.survives > ALL_COUNTS)
        return txe_fail(ctx, TXE_ERR_ARGUMENT,
                        "life: the options are NULL, or the rule counts past 8 neighbours");
    TXE_TRY(txe_check_size(opts->width, opts->height, txe_error_of(ctx)));
    int texels = txe_context_info(ctx).max_texture_size - 2 * margin_for(opts);
    if (opts->width > texels * COLUMNS || opts->height > texels * ROWS)
        return txe_fail(ctx, TXE_ERR_LIMIT, "life: a board of %dx%d is past this GPU's %dx%d",
                        opts->width, opts->height, texels * COLUMNS, texels * ROWS);
    return TXE_OK;
}

txe_status txe_life_create(txe_life **out, txe_context *ctx, const txe_life_opts *opts) {
    if (!out || !ctx)
        return TXE_ERR_ARGUMENT;
    *out = nullptr;
    TXE_TRY(check_opts(ctx, opts));
    txe_life *life = malloc(sizeof *life);
    if (!life)
        return txe_fail_memory(ctx);
    *life = (txe_life){*opts, txe_image_empty(ctx), txe_image_empty(ctx), margin_for(opts), 0};
    txe_status status = txe_life_make_table(&life->table, opts->rule);
    if (status == TXE_OK)
        status = txe_life_clear(life);
    if (status == TXE_OK)
        *out = life;
    else
        txe_life_destroy(life);
    return status;
}

void txe_life_destroy(txe_life *life) {
    if (!life)
        return;
    txe_image_reset(&life->texels);
    txe_image_reset(&life->table);
    free(life);
}

txe_life_opts txe_life_query(const txe_life *life) {
    return life ? life->opts : txe_life_defaults();
}

txe_status txe_life_clear(txe_life *life) {
    if (!life)
        return TXE_ERR_ARGUMENT;
    return txe_clear(&life->texels,
                     (txe_shape){TXE_FORMAT_TEXELS,
                                 txe_divide_up(life->opts.width, COLUMNS) + 2 * life->margin,
                                 txe_divide_up(life->opts.height, ROWS) + 2 * life->margin});
}

static txe_status seed_band(txe_life *life, txe_image *band, const txe_image *grey, txe_rect rect) {
    TXE_TRY(txe_gather(band, grey, rect));
    int row = life->margin + rect.y / ROWS;
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_life_seed,
        .dst = &life->texels,
        .inputs = {{"src", &life->texels}, {"seed", band}},
        .uniforms = {TXE_UNIFORM("origin", life->margin, row)},
    });
}

/* A board's image is never too wide for a texture, but it may be too tall. */
static txe_status seed(txe_life *life, const txe_image *grey) {
    txe_image band = txe_image_empty(grey->ctx);
    int most = txe_context_info(grey->ctx).max_texture_size / ROWS * ROWS;
    txe_status status = TXE_OK;
    for (int y = 0; y < life->opts.height && status == TXE_OK; y += most)
        status =
            seed_band(life, &band, grey,
                      (txe_rect){0, y, life->opts.width, txe_min(most, life->opts.height - y)});
    txe_image_reset(&band);
    life->good_margin = 0;
    return status;
}

txe_status txe_life_add_image(txe_life *life, const txe_image *image) {
    if (!life)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = life->texels.ctx;
    TXE_TRY(txe_check_source(ctx, "life", image, TXE_TAKES_8_BIT));
    if (image->shape.width != life->opts.width || image->shape.height != life->opts.height)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "life: the image is %dx%d, and the board %dx%d",
                        image->shape.width, image->shape.height, life->opts.width,
                        life->opts.height);
    txe_image grey = txe_image_empty(ctx);
    txe_status status = txe_gray(&grey, image);
    if (status == TXE_OK)
        status = seed(life, &grey);
    txe_image_reset(&grey);
    return status;
}

static bool centre(const txe_view *board, const txe_view *cells) {
    int left = (board->width - cells->width) / 2, top = (board->height - cells->height) / 2;
    for (int y = top; y < top + cells->height; y++) {
        const uint8_t *row = (const uint8_t *)cells->pixels + (y - top) * cells->stride;
        for (int x = left; x < left + cells->width; x++) {
            if (row[x - left] < BRIGHT)
                continue;
            if (x < 0 || x >= board->width || y < 0 || y >= board->height)
                return false;
            ((uint8_t *)board->pixels)[y * board->stride + x] = UINT8_MAX;
        }
    }
    return true;
}

static txe_status add_through(txe_life *life, txe_image *image, const txe_view *board,
                              const txe_view *cells) {
    if (!centre(board, cells))
        return txe_fail(image->ctx, TXE_ERR_ARGUMENT,
                        "life: a pattern of %dx%d does not fit a board of %dx%d", cells->width,
                        cells->height, board->width, board->height);
    TXE_TRY(txe_upload(image, board));
    return seed(life, image);
}

txe_status txe_life_add_cells(txe_life *life, const txe_view *cells) {
    if (!life)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = life->texels.ctx;
    TXE_TRY(txe_check_view(cells, txe_error_of(ctx)));
    if (cells->layout != TXE_LAYOUT_GREY)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "life: the cells must be a grey view");
    int width = life->opts.width, height = life->opts.height;
    txe_view board = txe_view_of(nullptr, TXE_LAYOUT_GREY, width, height, 0);
    board.pixels = calloc(width, height);
    txe_image image = txe_image_empty(ctx);
    txe_status status =
        board.pixels ? add_through(life, &image, &board, cells) : txe_fail_memory(ctx);
    txe_image_reset(&image);
    free(board.pixels);
    return status;
}

static txe_status redraw(txe_life *life, const txe_shader *shader) {
    return txe_draw(&(txe_pass){
        .shader = shader,
        .dst = &life->texels,
        .inputs = {{"src", &life->texels}, {"table", &life->table}},
        .defines = {{"MARGIN", life->margin}, {"WRAP", life->opts.wrap}},
        .uniforms = {TXE_UNIFORM("board", life->opts.width, life->opts.height)},
    });
}

txe_status txe_life_step(txe_life *life, int generations) {
    if (!life)
        return TXE_ERR_ARGUMENT;
    if (generations < 0)
        return txe_fail(life->texels.ctx, TXE_ERR_ARGUMENT, "life cannot go back %d generations",
                        generations);
    for (int i = 0; i < generations; i++) {
        if (life->opts.wrap && life->good_margin == 0) {
            TXE_TRY(redraw(life, &txe_shader_life_wrap));
            life->good_margin = life->margin * ROWS;
        }
        TXE_TRY(redraw(life, &txe_shader_life_step));
        life->good_margin -= life->opts.wrap;
    }
    return TXE_OK;
}

static txe_status show(txe_image *dst, txe_rect window, const void *user) {
    const txe_life *life = user;
    int column = life->margin + window.x / COLUMNS;
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_life_show,
        .dst = dst,
        .shape = {TXE_FORMAT_GREY, window.width, window.height},
        .inputs = {{"src", &life->texels}},
        .uniforms = {TXE_UNIFORM("origin", column, life->margin * ROWS + window.y)},
    });
}

txe_status txe_life_image(txe_image *dst, const txe_life *life) {
    if (!life)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = life->texels.ctx;
    if (!dst || dst->ctx != ctx)
        return txe_fail(ctx, TXE_ERR_ARGUMENT,
                        "life: the destination is NULL, or belongs to another context");
    txe_shape shape = {TXE_FORMAT_GREY, life->opts.width, life->opts.height};
    return txe_fits_texture(ctx, shape)
               ? show(dst, (txe_rect){0, 0, shape.width, shape.height}, life)
               : txe_work_in_blocks(dst, shape, 0, show, life);
}

static txe_status count(uint64_t *total, txe_image *part, const txe_life *life) {
    txe_shape shape = {TXE_FORMAT_GREY, life->opts.width, life->opts.height};
    *total = 0;
    for (txe_rect block = {}; txe_next_block_within(&block, part->ctx, shape, 0);) {
        uint64_t alive;
        TXE_TRY(show(part, block, life));
        TXE_TRY(txe_count_nonzero(&alive, part));
        *total += alive;
    }
    return TXE_OK;
}

txe_status txe_life_population(uint64_t *out, const txe_life *life) {
    if (!out || !life)
        return TXE_ERR_ARGUMENT;
    txe_image part = txe_image_empty(life->texels.ctx);
    txe_status status = count(out, &part, life);
    txe_image_reset(&part);
    return status;
}
