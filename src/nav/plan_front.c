/* The field of a map with costs, on the GPU. A way may then bend at every cell, so the front takes
 * hundreds of passes. They stay cheap by drawing only the tiles that are awake: those beside one
 * that rose in the round before. The GPU keeps that list itself, and the CPU looks at an old copy
 * of it now and then, so the queue never runs dry. */
#include <stdlib.h>
#include <string.h>

#include <texeleye/morphology.h>

#include "core/transfer.h"
#include "nav/plan.h"
#include "shaders.h"

enum {
    PASSES_BETWEEN_LOOKS = 32,
    MOST_SMALL_TILES = 10000,
};

struct txe_front {
    int tile; /* Cells a side, and passes in a round. */
    txe_shape tiles;
    int origin_x, origin_y; /* The tiles overhang all edges, and no centre lies outside the map. */
    txe_mesh *mesh;
    txe_image diagonal_runs, costs;
    txe_image spare_field, awake;
    txe_readback *looks[2];
};

/* Small tiles follow the front closely, but each costs a vertex in every pass. */
static int tile_for(const txe_grid *grid) {
    return grid->width * grid->height <= 8 * 8 * MOST_SMALL_TILES ? 8 : TXE_LARGEST_TILE;
}

static txe_status list_tiles(txe_front *front, txe_context *ctx) {
    int count = front->tiles.width * front->tiles.height;
    float (*places)[2] = malloc(count * sizeof *places), (*place)[2] = places;
    if (!places)
        return txe_fail_memory(ctx);
    for (int y = 0; y < front->tiles.height; y++)
        for (int x = 0; x < front->tiles.width; x++, place++)
            memcpy(place, (float[]){(float)x, (float)y}, sizeof *place);
    txe_status status = txe_mesh_write(front->mesh, *places, count, 2);
    free(places);
    return status;
}

static txe_status prepare(txe_planner *planner) {
    txe_context *ctx = planner->ctx;
    txe_front *front = planner->front = malloc(sizeof *front);
    if (!front)
        return txe_fail_memory(ctx);
    int width = planner->grid.width, height = planner->grid.height, tile = tile_for(&planner->grid);
    txe_shape tiles = {TXE_FORMAT_COLOUR, txe_divide_up(width, tile), txe_divide_up(height, tile)};
    txe_image empty = txe_image_empty(ctx);
    *front = (txe_front){
        .tile = tile,
        .tiles = tiles,
        .origin_x = (width - tiles.width * tile) / 2,
        .origin_y = (height - tiles.height * tile) / 2,
        .diagonal_runs = empty,
        .costs = empty,
        .spare_field = empty,
        .awake = empty,
    };
    for (int i = 0; i < TXE_COUNT(front->looks); i++)
        TXE_TRY(txe_readback_create(&front->looks[i], ctx));
    TXE_TRY(txe_mesh_create(&front->mesh, ctx));
    TXE_TRY(list_tiles(front, ctx));
    TXE_TRY(txe_plan_upload(&planner->gpu_runs, planner, planner->runs[0], sizeof(txe_runs)));
    TXE_TRY(txe_plan_upload(&front->diagonal_runs, planner, planner->runs[1], sizeof(txe_runs)));
    return txe_plan_upload(&front->costs, planner, planner->costs, 1);
}

void txe_plan_forget_front(txe_planner *planner) {
    txe_front *front = planner->front;
    if (!front)
        return;
    for (int i = 0; i < TXE_COUNT(front->looks); i++)
        txe_readback_destroy(front->looks[i]);
    txe_mesh_destroy(front->mesh);
    txe_image_reset(&front->diagonal_runs);
    txe_image_reset(&front->costs);
    txe_image_reset(&front->spare_field);
    txe_image_reset(&front->awake);
    free(front);
    planner->front = nullptr;
}

/* All bits of one texel, and no others. */
static txe_status light_one(txe_image *image, txe_shape shape, int x, int y) {
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_solid,
        .dst = image,
        .shape = shape,
        .uniforms = {TXE_UNIFORM("bytes", 255, 255, 255, 255)},
        .target = TXE_TARGET_ZERO,
        .region = {x, y, 1, 1},
    });
}

static txe_status wake_neighbours(txe_front *front) {
    return txe_dilate(&front->awake, &front->awake, &(txe_morphology_opts){.size = 3});
}

static txe_status start(txe_planner *planner, int goal) {
    txe_front *front = planner->front;
    txe_shape cells = planner->gpu_runs.shape;
    int x = txe_plan_x(planner, goal), y = txe_plan_y(planner, goal);
    TXE_TRY(light_one(&planner->gpu_field, cells, x, y));
    TXE_TRY(txe_clear(&front->spare_field, cells));
    TXE_TRY(light_one(&front->awake, front->tiles, (x - front->origin_x) / front->tile,
                      (y - front->origin_y) / front->tile));
    return wake_neighbours(front);
}

/* Long strides cross ground of one cost. The field is final when single steps change nothing. */
static int stride_of(int pass, int tile) {
    return pass % 2 ? 1 : tile / 4;
}

/* A tile sleeps only after a round without change, so both fields then agree on it. */
static txe_status run_round(txe_planner *planner) {
    txe_front *front = planner->front;
    txe_image *fields[] = {&planner->gpu_field, &front->spare_field};
    txe_define skips = {"SKIPS", txe_has(planner->ctx, TXE_FEATURE_VERTEX_TEXTURES)};
    txe_geometry awake_tiles = {&txe_shader_plan_tile, front->mesh, TXE_POINTS,
                                .count = front->tiles.width * front->tiles.height};
    for (int i = 0; i < front->tile; i++)
        TXE_TRY(txe_draw(&(txe_pass){
            .shader = &txe_shader_plan_advance,
            .dst = fields[(i + 1) % 2],
            .inputs = {{"src", fields[i % 2]},
                       {"straight_runs", &planner->gpu_runs},
                       {"diagonal_runs", &front->diagonal_runs},
                       {"costs", &front->costs},
                       {"awake", &front->awake}},
            .defines = {skips,
                        {"STRAIGHT_TENTH", TXE_STRAIGHT_TENTH},
                        {"DIAGONAL_TENTH", TXE_DIAGONAL_TENTH}},
            .uniforms = {TXE_UNIFORM("points", front->origin_x, front->origin_y, front->tile),
                         TXE_UNIFORM("stride", stride_of(i, front->tile)),
                         TXE_UNIFORM("keeps_marks", i > 0)},
            .target = TXE_TARGET_KEEP,
            .geometry = awake_tiles,
        }));
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_plan_risen,
        .dst = &front->awake,
        .shape = front->tiles,
        .inputs = {{"src", &planner->gpu_field}, {"awake", &front->awake}},
        .defines = {skips, {"TILE", front->tile}},
        .uniforms = {TXE_UNIFORM("points", 0, 0, 1),
                     TXE_UNIFORM("first_corner", front->origin_x, front->origin_y)},
        .target = TXE_TARGET_ZERO,
        .geometry = awake_tiles,
    }));
    return wake_neighbours(front);
}

static txe_status run_and_look(txe_planner *planner, txe_readback *look) {
    for (int round = 0; round < PASSES_BETWEEN_LOOKS / planner->front->tile; round++)
        TXE_TRY(run_round(planner));
    return txe_readback_begin(look, &planner->front->awake, &(txe_view){.layout = TXE_LAYOUT_GREY});
}

static txe_status finish_look(bool *all_asleep, txe_readback *look) {
    txe_view awake;
    TXE_TRY(txe_readback_end(&awake, look));
    *all_asleep = true;
    for (int y = 0; y < awake.height && *all_asleep; y++)
        *all_asleep = !memchr((const uint8_t *)awake.pixels + y * awake.stride, 255, awake.width);
    return TXE_OK;
}

txe_status txe_plan_advance_front(bool *settled, txe_planner *planner, int goal,
                                  double most_seconds) {
    txe_status status = planner->front ? TXE_OK : prepare(planner);
    if (status != TXE_OK) {
        txe_plan_forget_front(planner);
        return status;
    }
    TXE_TRY(start(planner, goal));
    txe_front *front = planner->front;
    TXE_TRY(run_and_look(planner, front->looks[0]));
    /* From here on, nothing is compiled. */
    double deadline = txe_seconds() + most_seconds;
    int turn = 0;
    do {
        TXE_TRY(run_and_look(planner, front->looks[!turn]));
        TXE_TRY(finish_look(settled, front->looks[turn]));
        turn = !turn;
    } while (!*settled && txe_seconds() < deadline);
    return TXE_OK;
}
