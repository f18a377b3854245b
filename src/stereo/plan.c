#include "stereo/plan.h"

#include <stdio.h>
#include <unistd.h>

#include "base/text.h"

enum {
    MEGABYTE = 1000 * 1000
};

static txe_shape texels(int width, int height) {
    return (txe_shape){TXE_FORMAT_TEXELS, width, height};
}

static uint64_t bytes_of(txe_shape shape) {
    return (uint64_t)txe_columns(shape) * shape.height * 4;
}

/* Two coarse colours must fit where one fine colour does. */
static txe_shape message_cell(txe_bp_level finest) {
    return texels(4 * finest.half_width, finest.height + finest.height % 2);
}

/* The grid with the fewest spare cells that fits; if none does, any. */
static void choose_grid(txe_bp_plan *plan, int most_texels) {
    txe_shape cell = message_cell(plan->levels[0]);
    int fewest = INT32_MAX;
    plan->grid_columns = 1;
    plan->grid_rows = plan->slices;
    for (int rows = plan->slices; rows > 0; rows--) {
        int columns = txe_divide_up(plan->slices, rows);
        bool fits = columns * cell.width <= most_texels && rows * cell.height <= most_texels;
        if (fits && columns * rows < fewest) {
            fewest = columns * rows;
            plan->grid_columns = columns;
            plan->grid_rows = rows;
        }
    }
}

static void list_shapes(txe_bp_plan *plan) {
    txe_shape *shapes = plan->shapes, cell = message_cell(plan->levels[0]);
    txe_bp_level finest = plan->levels[0];
    for (int i = 0; i < 2; i++) {
        if (plan->scale > 1)
            shapes[TXE_BP_FULL_GUIDE + i] = texels(plan->width, plan->height);
        shapes[TXE_BP_GUIDE + i] = shapes[TXE_BP_NEAREST + i] = texels(finest.width, finest.height);
        shapes[TXE_BP_RUNS + i] = texels(finest.width + 2 * TXE_BP_RUN_MARGIN, finest.height);
        shapes[TXE_BP_DECIDED + i] = texels(2 * finest.half_width, finest.height);
        shapes[TXE_BP_FOUND + i] = texels(plan->width, plan->height);
    }
    shapes[TXE_BP_BRIGHTNESS] = texels(TXE_BP_BRIGHTNESS_PARTS, TXE_BP_BRIGHTNESS_PARTS);
    shapes[TXE_BP_GAINS] = texels(1, 1);
    shapes[TXE_BP_MESSAGES] = shapes[TXE_BP_GATHERED] =
        texels(plan->grid_columns * cell.width, plan->grid_rows * cell.height);
    shapes[TXE_BP_LIMITS] = cell;
    for (int i = 0; i < plan->opts.levels; i++) {
        txe_bp_level level = plan->levels[i];
        shapes[TXE_BP_DATA + i] =
            texels(plan->grid_columns * level.width, plan->grid_rows * level.height);
        if (i > 0)
            shapes[TXE_BP_COARSE_GUIDE + i] = texels(level.width, level.height);
    }
}

/* Returns whether every texture is within the GPU's limit. */
static bool lay_out(txe_bp_plan *plan, txe_context *ctx, int width, int height,
                    txe_stereo_opts opts) {
    int scale = opts.half_size ? 2 : 1;
    *plan = (txe_bp_plan){opts, width, height, scale, .first_label = opts.min_disparity / scale};
    plan->labels = (opts.min_disparity + opts.disparities - 1) / scale - plan->first_label + 1;
    plan->slices = txe_divide_up(plan->labels, 4);
    for (int i = 0; i < opts.levels; i++) {
        int columns = txe_divide_up(width, scale << i), rows = txe_divide_up(height, scale << i);
        /* Iterations cost most on the fine levels, and gain least there. */
        int most = i > 0 ? opts.coarse_iterations : opts.iterations;
        plan->levels[i] = (txe_bp_level){columns, rows, txe_divide_up(columns, 2),
                                         txe_min(opts.iterations << i, most)};
    }
    choose_grid(plan, txe_context_info(ctx).max_texture_size);
    list_shapes(plan);

    bool fits = true;
    plan->bytes = bytes_of((txe_shape){TXE_FORMAT_GREY16, width, height}) +
                  bytes_of((txe_shape){TXE_FORMAT_GREY, width, height});
    for (int i = 0; i < TXE_BP_IMAGE_COUNT; i++) {
        plan->bytes += bytes_of(plan->shapes[i]);
        fits = fits && txe_fits_texture(ctx, plan->shapes[i]);
    }
    return fits;
}

static bool would_fit(txe_context *ctx, int width, int height, txe_stereo_opts opts, size_t bytes) {
    txe_bp_plan plan;
    return lay_out(&plan, ctx, width, height, opts) && plan.bytes <= bytes;
}

void txe_bp_suggest(txe_context *ctx, const txe_bp_plan *refused, size_t bytes) {
    int width = refused->width, height = refused->height;
    char ways[256] = "";

    txe_stereo_opts opts = refused->opts;
    while (opts.disparities > 1 && !would_fit(ctx, width, height, opts, bytes))
        opts.disparities--;
    if (opts.disparities > 1)
        txe_append(ways, sizeof ways, "; %d disparities", opts.disparities);

    opts = refused->opts;
    opts.half_size = true;
    if (would_fit(ctx, width, height, opts, bytes))
        txe_append(ways, sizeof ways, "; the fast preset");

    for (int divisor = 2; divisor <= txe_min(width, height); divisor++) {
        opts = refused->opts;
        opts.disparities = txe_max(txe_divide_up(opts.disparities, divisor), 2);
        if (would_fit(ctx, width / divisor, height / divisor, opts, bytes)) {
            txe_append(ways, sizeof ways, "; %dx%d images with %d disparities", width / divisor,
                       height / divisor, opts.disparities);
            break;
        }
    }
    if (*ways)
        txe_error_format(txe_error_of(ctx), "%s. What would fit:%s", txe_message(ctx), ways + 1);
}

/* ES 2.0 does not tell how much memory a GPU has, and on a board it is the machine's. */
static size_t allowed_bytes(const txe_stereo_opts *opts) {
    uint64_t bytes = opts->max_megabytes
                         ? (uint64_t)opts->max_megabytes * MEGABYTE
                         : (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE) / 2;
    return bytes < SIZE_MAX ? (size_t)bytes : SIZE_MAX;
}

txe_status txe_bp_plan_job(txe_bp_plan *plan, txe_context *ctx, int width, int height,
                           const txe_stereo_opts *opts) {
    size_t allowed = allowed_bytes(opts);
    bool within_limit = lay_out(plan, ctx, width, height, *opts);
    if (within_limit && plan->bytes <= allowed)
        return TXE_OK;

    char cause[128];
    if (within_limit)
        snprintf(cause, sizeof cause, "%.1f MB of textures, and %zu MB are allowed",
                 (double)plan->bytes / MEGABYTE, allowed / MEGABYTE);
    else
        snprintf(cause, sizeof cause, "textures beyond this GPU's limit of %d texels a side",
                 txe_context_info(ctx).max_texture_size);
    txe_error_format(txe_error_of(ctx), "stereo: %dx%d with %d disparities needs %s", width, height,
                     opts->disparities, cause);
    txe_bp_suggest(ctx, plan, allowed);
    return TXE_ERR_LIMIT;
}
