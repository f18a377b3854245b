/* The weights of all offsets lie side by side in one texture, a cell for each. That lets them be
 * summed separably and used for both pixels of a pair, and one pass then averages the whole
 * window in floats. The image goes through in blocks that keep this texture within a budget. */
#include "filter/nonlocal.h"

#include <math.h>

#include "core/draw.h"
#include "filter/measure.h"
#include "shaders.h"

/* A weight below this is 0, as in OpenCV. */
constexpr float LEAST_WEIGHT = 0.001F;

/* Texels of weights. That bounds the memory, and the time of a pass. */
enum {
    SMALL_GPU_BUDGET = 1 << 21,
    LARGE_GPU_BUDGET = 1 << 24
};

typedef struct {
    int columns, rows;
} extent;

typedef struct {
    txe_nonlocal filter;
    bool keeps_loops; /* Unrolled they are faster, but vc4 has no registers for that. */
    int channels;
    int search_texels;  /* The search radius in texels, rounded up. */
    extent cells;       /* One for each two opposite offsets. */
    extent block;       /* Of the image. */
    extent cell, panel; /* The block with its margins: in the weights, and in the padded pixels. */
} plan;

typedef struct {
    txe_image padded, weights, planes;
} workspace;

/* The size of equal parts that are no larger than `most`. */
static int even_part(int length, int most) {
    return txe_divide_up(length, txe_divide_up(length, most));
}

static txe_status make_plan(plan *out, const txe_image *src, const txe_nonlocal *filter) {
    txe_gpu_info gpu = txe_context_info(src->ctx);
    int limit = gpu.max_texture_size, search = filter->search, channels = txe_channel_count(src);
    bool small = gpu.software_reason || txe_is_small_gpu(src->ctx);
    int search_texels = txe_divide_up(search, 4);
    extent margin = {search_texels + txe_divide_up(2 * filter->spread, 4),
                     search + 2 * (filter->patch + filter->spread)};
    extent padding = {search_texels + txe_divide_up(2 * filter->patch, 4), search};
    extent cells = {2 * search + 2, search};
    extent most = {
        txe_min(limit / cells.columns, limit / 4 - padding.columns) - margin.columns,
        txe_min(limit / cells.rows, limit / channels - padding.rows) - margin.rows,
    };
    if (most.columns < 1 || most.rows < 1)
        return txe_fail(src->ctx, TXE_ERR_LIMIT,
                        "denoise: the weights of a search of %d do not fit within this GPU's "
                        "texture limit of %d; use a smaller search",
                        2 * search + 1, limit);

    /* Margins waste least when the block has their proportions. */
    int budget = small ? SMALL_GPU_BUDGET : LARGE_GPU_BUDGET;
    int area = budget / (cells.columns * cells.rows);
    int best_rows = (int)sqrt((double)area * (margin.rows + 1) / (margin.columns + 1));
    extent block;
    block.rows = even_part(src->shape.height, txe_min(best_rows, most.rows));
    block.columns = even_part(txe_divide_up(src->shape.width, 4),
                              txe_clamp(area / block.rows, 1, most.columns));
    extent cell = {block.columns + margin.columns, block.rows + margin.rows};
    extent panel = {cell.columns + padding.columns, cell.rows + padding.rows};
    bool keeps_loops = small && txe_has(src->ctx, TXE_FEATURE_UNIFORM_LOOPS);
    *out = (plan){*filter, keeps_loops, channels, search_texels, cells, block, cell, panel};
    return TXE_OK;
}

#define EXTENT_UNIFORM(name, size) TXE_UNIFORM(name, (size).columns, (size).rows)

static txe_status pad(txe_image *padded, const txe_image *src, txe_rect block, const plan *plan) {
    int window = plan->filter.patch + plan->filter.spread;
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_denoise_pad,
        .dst = padded,
        .shape = {TXE_FORMAT_TEXELS, 4 * plan->panel.columns, plan->channels * plan->panel.rows},
        .inputs = {{"src", src}},
        .uniforms = {TXE_UNIFORM("origin", 4 * (block.x - plan->search_texels) - window,
                                 block.y - plan->filter.search - window),
                     EXTENT_UNIFORM("panel_size", plan->panel)},
        .border = TXE_BORDER_REFLECT101,
    });
}

static txe_status weigh(txe_image *weights, const txe_image *padded, const plan *plan) {
    const txe_nonlocal *filter = &plan->filter;
    int side = 2 * filter->patch + 1;
    float h_squared = filter->h * filter->h;
    float farthest = filter->allowance - h_squared * logf(LEAST_WEIGHT);
    float scale = 255.0F * 255 * 255 / (farthest * (float)(side * side * plan->channels));
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_denoise_rows,
        .dst = weights,
        .shape = {TXE_FORMAT_TEXELS, plan->cells.columns * plan->cell.columns,
                  plan->cells.rows * plan->cell.rows},
        .inputs = {{"src", padded}},
        .defines = {{"RADIUS", filter->patch}, {"CHANNELS", plan->channels}},
        .uniforms = {EXTENT_UNIFORM("panel_size", plan->panel),
                     EXTENT_UNIFORM("cell_size", plan->cell), TXE_UNIFORM("search", filter->search),
                     TXE_UNIFORM("scale", scale)},
        .cost = (float)(plan->channels * (filter->patch + 3)),
    }));
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_denoise_weights,
        .dst = weights,
        .inputs = {{"src", weights}},
        .defines = {{"RADIUS", filter->patch}},
        .uniforms = {TXE_UNIFORM("allowance", filter->allowance / farthest),
                     TXE_UNIFORM("decay", 0.5 * M_LOG2E * farthest / h_squared)},
        .cost = (float)side,
    }));
    if (filter->spread == 0)
        return TXE_OK;
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_denoise_spread,
        .dst = weights,
        .inputs = {{"src", weights}},
        .uniforms = {EXTENT_UNIFORM("cell_size", plan->cell),
                     TXE_UNIFORM("search", filter->search)},
        .cost = 6,
    });
}

/* Draws the block's channels at `region` of `dst`, or as all of `dst` if that has no width. */
static txe_status average(txe_image *dst, txe_rect region, const workspace *work,
                          const plan *plan) {
    int search = plan->filter.search, window = plan->filter.patch + plan->filter.spread;
    int aligned_column = window % 4 * plan->panel.columns + window / 4 + plan->search_texels;
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_denoise_average,
        .dst = dst,
        .shape = {TXE_FORMAT_TEXELS, plan->block.columns, plan->channels * plan->block.rows},
        .inputs = {{"src", &work->padded}, {"roots", &work->weights}},
        .defines = {{"SEARCH", search}, {"UNIFORM_LOOPS", plan->keeps_loops}},
        .uniforms = {EXTENT_UNIFORM("cell_size", plan->cell),
                     TXE_UNIFORM("target_origin", region.x, region.y),
                     TXE_UNIFORM("pixels_origin", aligned_column, search + window),
                     TXE_UNIFORM("roots_origin", plan->search_texels, 0),
                     TXE_UNIFORM("channel_rows", plan->block.rows, plan->panel.rows),
                     TXE_UNIFORM("search", search),
                     TXE_UNIFORM("centre_root", sqrtf(plan->filter.centre_weight))},
        .target = region.width ? TXE_TARGET_KEEP : TXE_TARGET_FRESH,
        .region = region,
        .cost = (float)((2 * search + 1) * (4 * search + 3)),
    });
}

/* `block` is in texels of four pixels. */
static txe_status filter_block(txe_image *dst, const txe_image *src, txe_rect block,
                               workspace *work, const plan *plan) {
    TXE_TRY(pad(&work->padded, src, block, plan));
    TXE_TRY(weigh(&work->weights, &work->padded, plan));
    if (plan->channels == 1)
        return average(dst, block, work, plan);
    TXE_TRY(average(&work->planes, (txe_rect){}, work, plan));
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_denoise_merge,
        .dst = dst,
        .inputs = {{"src", &work->planes}},
        .uniforms = {TXE_UNIFORM("origin", 4 * block.x, block.y),
                     TXE_UNIFORM("channel_rows", block.height)},
        .target = TXE_TARGET_KEEP,
        .region = {4 * block.x, block.y, 4 * block.width, block.height},
    });
}

static txe_status filter_blocks(txe_image *dst, const txe_image *src, workspace *work,
                                const plan *plan) {
    TXE_TRY(txe_image_allocate(dst, src->shape));
    txe_rect block = {0, 0, plan->block.columns, plan->block.rows};
    for (block.y = 0; block.y < src->shape.height; block.y += block.height)
        for (block.x = 0; 4 * block.x < src->shape.width; block.x += block.width)
            TXE_TRY(filter_block(dst, src, block, work, plan));
    return TXE_OK;
}

txe_status txe_nonlocal_means(txe_image *dst, const txe_image *src, const txe_nonlocal *filter) {
    txe_context *ctx = src->ctx;
    plan plan;
    TXE_TRY(make_plan(&plan, src, filter));
    txe_explain(ctx, "denoise: in blocks of %dx%d, to suit this GPU", 4 * plan.block.columns,
                plan.block.rows);
    txe_image result = txe_image_empty(ctx);
    workspace work = {result, result, result};
    txe_status status = filter_blocks(&result, src, &work, &plan);
    if (status == TXE_OK)
        txe_image_move(dst, &result);
    txe_image_reset(&result);
    txe_image_reset(&work.padded);
    txe_image_reset(&work.weights);
    txe_image_reset(&work.planes);
    return status;
}
