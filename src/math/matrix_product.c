/* The product in floats. Fetches bound its speed, and a fragment has room for only one result. A
 * vertex has room for many in its varyings, so it sums a whole tile, and is drawn as a point that
 * covers the tile. */
#include "math/matrix_product.h"

#include "core/draw.h"
#include "shaders.h"

enum {
    /* Points in a draw. With the depth of a pass, it keeps a job well within any watchdog. */
    BATCH = 4096,
    /* Terms in a pass. Short runs keep the rounding error small, also where a GPU truncates. */
    CAREFUL_DEPTH = 256,
    QUICK_DEPTH = 512,
    /* A small result is summed in slices, until this many fragments share the work. */
    BUSY_FRAGMENTS = 16384,
    FEWEST_SLICES = 8,
    SHORTEST_SLICE = 24
};

typedef struct {
    txe_mesh *mesh;
    bool written;
} numbered_points;

static void free_points(void *points) {
    txe_mesh_destroy(((numbered_points *)points)->mesh);
}

static txe_status get_points(const txe_mesh **out, txe_context *ctx) {
    static const char key;
    numbered_points *points = txe_context_slot(ctx, &key, sizeof *points, free_points);
    if (!points)
        return txe_fail_memory(ctx);
    if (!points->mesh)
        TXE_TRY(txe_mesh_create(&points->mesh, ctx));
    if (!points->written) {
        float numbers[BATCH];
        for (int i = 0; i < BATCH; i++)
            numbers[i] = (float)i;
        TXE_TRY(txe_mesh_write(points->mesh, numbers, BATCH, 1));
        points->written = true;
    }
    *out = points->mesh;
    return TXE_OK;
}

static txe_status draw_tiles(txe_pass pass, int tile) {
    txe_context *ctx = pass.dst->ctx;
    pass.shader = &txe_shader_matrix_from_tile;
    pass.geometry = (txe_geometry){&txe_shader_matrix_tile, .primitive = TXE_POINTS};
    TXE_TRY(get_points(&pass.geometry.mesh, ctx));
    int across = txe_divide_up(pass.shape.width, tile), band = BATCH / across * tile;
    for (int top = 0; top < pass.shape.height; top += band) {
        int rows = txe_min(band, pass.shape.height - top);
        pass.more_uniforms = &(txe_uniform)TXE_UNIFORM("band", across, top);
        pass.more_uniform_count = 1;
        pass.region = (txe_rect){0, top, pass.shape.width, rows};
        pass.geometry.count = across * txe_divide_up(rows, tile);
        TXE_TRY(txe_draw(&pass));
        if (rows < pass.shape.height)
            TXE_TRY(txe_flush(ctx));
        pass.target = TXE_TARGET_KEEP;
    }
    return TXE_OK;
}

static txe_define loops_define(const txe_context *ctx) {
    return (txe_define){"UNIFORM_LOOPS", txe_has(ctx, TXE_FEATURE_UNIFORM_LOOPS)};
}

/* One pass, which adds to `before` unless that is empty. */
static txe_status draw_terms(txe_image *dst, txe_shape shape, const txe_image *before,
                             txe_factors factors, txe_product_method method, int slices) {
    bool adds = before->texture;
    txe_pass pass = {
        .shader = &txe_shader_matrix_dot,
        .dst = dst,
        .shape = shape,
        .inputs = {{"a", factors.a}, {"b", factors.b}, {"src", adds ? before : factors.a}},
        .defines = {{"WANTED_TILE", method.tile}, {"QUICK", method.quick}, loops_define(dst->ctx)},
        .uniforms = {TXE_UNIFORM("first", factors.first), TXE_UNIFORM("depth", factors.depth),
                     TXE_UNIFORM("slices", slices), TXE_UNIFORM("adds", adds)},
        .cost = 2.0F * (float)factors.depth / (float)slices,
    };
    return method.tile > 1 ? draw_tiles(pass, method.tile) : txe_draw(&pass);
}

static txe_status sum_in_turns(txe_image *dst, txe_shape shape, txe_factors factors,
                               txe_product_method method) {
    int turns = txe_divide_up(factors.depth, method.quick ? QUICK_DEPTH : CAREFUL_DEPTH);
    int step = txe_divide_up(factors.depth, turns), end = factors.first + factors.depth;
    txe_image before = txe_image_empty(dst->ctx);
    txe_status status = TXE_OK;
    for (; factors.first < end && status == TXE_OK; factors.first += step) {
        factors.depth = txe_min(step, end - factors.first);
        status = draw_terms(dst, shape, &before, factors, method, 1);
        txe_image_move(&before, dst);
    }
    txe_image_move(dst, &before);
    return status;
}

static txe_status sum_in_slices(txe_image *dst, txe_shape shape, txe_factors factors,
                                txe_product_method method, int slices) {
    bool across = shape.width <= shape.height;
    txe_shape all =
        txe_matrix_shape(shape.height * (across ? 1 : slices), shape.width * (across ? slices : 1));
    txe_image none = txe_image_empty(dst->ctx);
    TXE_TRY(draw_terms(dst, all, &none, factors, method, slices));
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_matrix_join_slices,
        .dst = dst,
        .shape = shape,
        .inputs = {{"src", dst}},
        .defines = {{"QUICK", method.quick}, loops_define(dst->ctx)},
        .uniforms = {TXE_UNIFORM("slices", slices),
                     TXE_UNIFORM("stride", across * shape.width, !across * shape.height)},
    });
}

static txe_status sum_in_tiles(txe_image *dst, txe_shape shape, txe_factors factors,
                               txe_product_method method) {
    int across = txe_divide_up(shape.width, method.tile);
    txe_image dealt = txe_image_empty(dst->ctx);
    txe_status status = txe_draw(&(txe_pass){
        .shader = &txe_shader_matrix_deal,
        .dst = &dealt,
        .shape = txe_matrix_shape(factors.b->shape.height, across * method.tile),
        .inputs = {{"src", factors.b}},
        .defines = {{"TILE", method.tile}},
        .uniforms = {TXE_UNIFORM("tiles_across", across)},
    });
    factors.b = &dealt;
    if (status == TXE_OK)
        status = sum_in_turns(dst, shape, factors, method);
    txe_image_reset(&dealt);
    return status;
}

txe_status txe_product_of_floats(txe_image *dst, txe_factors factors, txe_product_method method) {
    int rows = factors.a->shape.height, columns = factors.b->shape.width;
    int room = txe_context_info(dst->ctx).max_texture_size / txe_min(rows, columns);
    int slices = txe_min(BUSY_FRAGMENTS / (rows * columns), factors.depth / SHORTEST_SLICE);
    slices = txe_min(slices, room);
    txe_shape shape = txe_matrix_shape(rows, columns);
    if (method.tile > 1)
        return sum_in_tiles(dst, shape, factors, method);
    return slices >= FEWEST_SLICES ? sum_in_slices(dst, shape, factors, method, slices)
                                   : sum_in_turns(dst, shape, factors, method);
}
