#include <texeleye/canny.h>

#include <math.h>
#include <string.h>

#include "base/buffer.h"
#include "core/draw.h"
#include "core/operation.h"
#include "core/transfer.h"
#include "filter/hysteresis.h"
#include "shaders.h"

enum {
    CELL_PIXELS = 64,
    CELL_TEXELS = sizeof(txe_edge_cell) / 4
};

static float threshold_for(float given, bool l2) {
    return (float)floor(l2 ? (double)given * given : given) + 0.5F;
}

static txe_status find_peaks(txe_image *peaks, const txe_image *src, const txe_canny_opts *opts) {
    txe_shape shape = src->shape;
    if (shape.format == TXE_FORMAT_COLOUR) {
        TXE_TRY(txe_draw(&(txe_pass){
            .shader = &txe_shader_canny_colour,
            .dst = peaks,
            .shape = {TXE_FORMAT_TEXELS, shape.width, shape.height},
            .inputs = {{"src", src}},
            .defines = {{"L2", opts->l2}},
            .border = TXE_BORDER_REPLICATE,
        }));
        src = peaks;
    }
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_canny_peaks,
        .dst = peaks,
        .shape = {TXE_FORMAT_TEXELS, txe_divide_up(shape.width, 4), shape.height},
        .inputs = {{"src", src}},
        .defines = {{"L2", opts->l2}},
        .uniforms = {TXE_UNIFORM("thresholds",
                                 threshold_for(fminf(opts->low, opts->high), opts->l2),
                                 threshold_for(fmaxf(opts->low, opts->high), opts->l2))},
        .reach_x = shape.format == TXE_FORMAT_GREY ? 2 : 0,
    });
}

static void free_memory(void *buffer) {
    txe_buffer_free(buffer);
}

/* Lays the grid out in memory that the context keeps for the next frame. */
static txe_status make_grid(txe_edge_grid *grid, txe_context *ctx, txe_shape shape) {
    static const char key;
    txe_buffer *memory = txe_context_slot(ctx, &key, sizeof *memory, free_memory);
    if (!memory)
        return txe_fail_memory(ctx);
    int columns = txe_divide_up(shape.width, CELL_PIXELS) + 1;
    size_t count = (size_t)columns * shape.height, margin = columns + 1;
    size_t bytes =
        (count + 2 * margin) * sizeof(txe_edge_cell) + count * (sizeof(int) + sizeof(bool));
    TXE_TRY(txe_buffer_reserve(memory, bytes, txe_error_of(ctx)));

    txe_edge_cell *cells = (txe_edge_cell *)memory->data + margin;
    int *pending = (int *)(cells + count + margin);
    *grid = (txe_edge_grid){cells, columns, shape.height, pending, (bool *)(pending + count)};
    memset(cells - margin, 0, margin * sizeof *cells);
    memset(cells + count, 0, margin * sizeof *cells);
    return TXE_OK;
}

/* Replaces the peaks by the edges, at one bit a pixel. */
static txe_status follow_chains(txe_image *work, txe_shape shape) {
    txe_edge_grid grid;
    TXE_TRY(make_grid(&grid, work->ctx, shape));
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_canny_pack,
        .dst = work,
        .shape = {TXE_FORMAT_TEXELS, grid.columns * CELL_TEXELS, grid.rows},
        .inputs = {{"src", work}},
    }));
    TXE_TRY(txe_read_texels(grid.cells, 0, work));
    txe_hysteresis(&grid);

    uint64_t *edges = (uint64_t *)grid.cells;
    for (int i = 0; i < grid.columns * grid.rows; i++)
        edges[i] = grid.cells[i].strong;
    txe_shape bytes = {TXE_FORMAT_GREY, grid.columns * (int)sizeof *edges, grid.rows};
    return txe_write_texels(work, bytes, edges, 0);
}

static txe_status apply(txe_image *dst, const txe_image *src, const void *opts) {
    txe_image work = txe_image_empty(src->ctx);
    txe_status status = find_peaks(&work, src, opts);
    if (status == TXE_OK)
        status = follow_chains(&work, src->shape);
    if (status == TXE_OK)
        status = txe_draw(&(txe_pass){
            .shader = &txe_shader_canny_unpack,
            .dst = dst,
            .shape = {TXE_FORMAT_GREY, src->shape.width, src->shape.height},
            .inputs = {{"src", &work}},
        });
    txe_image_reset(&work);
    return status;
}

static const txe_option options[] = {
    TXE_OPTION(FLOAT, txe_canny_opts, low, .help = "a gradient above this may continue an edge",
               .initial = 50, .min = 0, .max = 32767),
    TXE_OPTION(FLOAT, txe_canny_opts, high, .help = "a gradient above this starts an edge",
               .initial = 150, .min = 0, .max = 32767),
    TXE_OPTION(BOOL, txe_canny_opts, l2, .help = "use the gradient's length, not |dx| + |dy|"),
};

const txe_op txe_op_canny = {
    .info = {"canny", "Thin, connected edges, as cv::Canny", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT, .examples = {"canny:low=50:high=150", "canny:l2=true"}},
    .opts_size = sizeof(txe_canny_opts),
    .apply = apply,
};

TXE_DEFINE_FILTER(canny)
