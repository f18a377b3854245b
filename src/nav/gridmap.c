/* Beams are lines that the blender subtracts, and their ends are points that it adds, so a scan
 * costs only the cells that it crosses. gridmap_odds.glsl describes a cell. */
#include <texeleye/gridmap.h>

#include <stdlib.h>

#include "base/buffer.h"
#include "core/draw.h"
#include "core/transfer.h"
#include "nav/geometry.h"
#include "shaders.h"

enum {
    EVEN_ODDS = 128,
    HIT = 22, /* A chance of 0.71. */
    MISS = 7, /* And of 0.43. */
    SPARE_CELLS = 128,
    MOST_GRAZED_CELLS = 8,
    FARTHEST_CELL = 1'000'000'000,
};

struct txe_gridmap {
    txe_context *ctx;
    txe_gridmap_opts opts;
    txe_pose frame; /* Cell (0, 0) has its corner here. */
    txe_rect held;  /* The cells in the texture. */
    txe_rect seen;  /* Without a width while the map is empty. */
    txe_rect expected;
    txe_image odds;
    txe_mesh *mesh;
    txe_buffer points, vertices;
};

/* A scan in cells: pairs of points for the lines, and then the hits. */
typedef struct {
    txe_point *points;
    int line_points, hits;
} strokes;

txe_gridmap_opts txe_gridmap_defaults(void) {
    return (txe_gridmap_opts){.resolution = 0.05, .max_range = 30};
}

txe_status txe_gridmap_create(txe_gridmap **out, txe_context *ctx, const txe_gridmap_opts *opts) {
    if (!out || !ctx)
        return TXE_ERR_ARGUMENT;
    txe_gridmap_opts chosen = opts ? *opts : txe_gridmap_defaults();
    *out = nullptr;
    TXE_TRY(txe_check_between(chosen.resolution, 1e-3, 100, "the resolution", txe_error_of(ctx)));
    TXE_TRY(txe_check_between(chosen.max_range, 1e-3, 1e4, "max_range", txe_error_of(ctx)));
    txe_gridmap *map = malloc(sizeof *map);
    if (!map)
        return txe_fail_memory(ctx);
    *map = (txe_gridmap){.ctx = ctx, .opts = chosen, .odds = txe_image_empty(ctx)};
    txe_status status = txe_mesh_create(&map->mesh, ctx);
    if (status == TXE_OK)
        *out = map;
    else
        txe_gridmap_destroy(map);
    return status;
}

void txe_gridmap_destroy(txe_gridmap *map) {
    if (!map)
        return;
    txe_image_reset(&map->odds);
    txe_mesh_destroy(map->mesh);
    txe_buffer_free(&map->points);
    txe_buffer_free(&map->vertices);
    free(map);
}

void txe_gridmap_clear(txe_gridmap *map) {
    txe_image_reset(&map->odds);
    map->held = map->seen = map->expected = (txe_rect){};
}

/* A beam that meets a wall at a slant runs through several of the wall's cells, and must not clear
 * them. The neighbour with the more similar range tells the slant. */
static double grazed_cells(const txe_scan *scan, int beam) {
    double range = scan->ranges[beam], change = NAN;
    for (int other = beam - 1; other <= beam + 1; other += 2)
        if (txe_beam_counts(scan, other))
            change = fmin(change, fabs(scan->ranges[other] - range));
    double cotangent = fmax(0, change / (range * fabsf(scan->angle_increment)));
    return fmin(0.5 + cotangent, MOST_GRAZED_CELLS);
}

static strokes trace(const txe_gridmap *map, const txe_scan *scan, txe_pose pose) {
    double cell = map->opts.resolution;
    txe_frame robot = txe_frame_of(txe_pose_between(map->frame, pose));
    txe_point sensor = txe_frame_move(robot, (txe_point){scan->sensor.x, scan->sensor.y});
    txe_point from = {sensor.x / cell, sensor.y / cell};
    strokes made = {map->points.data, 0, 0};
    for (int i = 0; i < scan->count; i++)
        made.line_points += 2 * txe_beam_counts(scan, i);

    txe_point *line = made.points, *hits = made.points + made.line_points;
    for (int i = 0; i < scan->count; i++) {
        if (!txe_beam_counts(scan, i))
            continue;
        txe_point along = txe_frame_turn(robot, txe_beam_direction(scan, i));
        double range = scan->ranges[i] / cell, most = map->opts.max_range / cell;
        double clear = fmin(most, fmax(0, range - grazed_cells(scan, i)));
        *line++ = from;
        *line++ = (txe_point){from.x + clear * along.x, from.y + clear * along.y};
        if (range <= most)
            hits[made.hits++] = (txe_point){floor(from.x + range * along.x) + 0.5,
                                            floor(from.y + range * along.y) + 0.5};
    }
    return made;
}

/* Widens the rectangle to hold the points, with a cell to spare around them. */
static txe_status widen(txe_rect *rect, const txe_gridmap *map, const txe_point *points,
                        int count) {
    txe_rect seen = *rect;
    if (count == 0)
        return TXE_OK;
    txe_point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    if (seen.width) {
        low = (txe_point){seen.x, seen.y};
        high = (txe_point){seen.x + seen.width, seen.y + seen.height};
    }
    for (int i = 0; i < count; i++) {
        txe_point at = {floor(points[i].x), floor(points[i].y)};
        low = (txe_point){fmin(low.x, at.x - 1), fmin(low.y, at.y - 1)};
        high = (txe_point){fmax(high.x, at.x + 2), fmax(high.y, at.y + 2)};
    }
    int limit = txe_context_info(map->ctx).max_texture_size;
    double width = high.x - low.x, height = high.y - low.y;
    if (width > limit || height > limit || width * height > TXE_MAX_PIXELS)
        return txe_fail(map->ctx, TXE_ERR_LIMIT,
                        "the map would be %.0fx%.0f cells, and the limit is %d a side and %d in "
                        "all; use a coarser resolution",
                        width, height, limit, TXE_MAX_PIXELS);
    if (fabs(low.x) > FARTHEST_CELL || fabs(low.y) > FARTHEST_CELL)
        return txe_fail(map->ctx, TXE_ERR_LIMIT, "the scan is more than %d cells from the origin",
                        FARTHEST_CELL);
    *rect = (txe_rect){(int)low.x, (int)low.y, (int)width, (int)height};
    return TXE_OK;
}

static bool contains(txe_rect outer, txe_rect inner) {
    return inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width &&
           inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

/* Room on every side, in proportion to the size, keeps growing rare. */
static txe_rect with_room(txe_rect rect, int limit) {
    int width = txe_min(rect.width + rect.width / 2 + 2 * SPARE_CELLS, limit);
    int height = txe_min(rect.height + rect.height / 2 + 2 * SPARE_CELLS, limit);
    return (txe_rect){rect.x - (width - rect.width) / 2, rect.y - (height - rect.height) / 2, width,
                      height};
}

static txe_status grow(txe_gridmap *map, txe_rect needed) {
    txe_rect held = contains(map->expected, needed)
                        ? map->expected
                        : with_room(needed, txe_context_info(map->ctx).max_texture_size);
    txe_rect seen = map->seen;
    txe_image larger = txe_image_empty(map->ctx);
    txe_status status = txe_draw(&(txe_pass){
        .shader = &txe_shader_solid,
        .dst = &larger,
        .shape = {TXE_FORMAT_TEXELS, held.width, held.height},
        .uniforms = {TXE_UNIFORM("bytes", EVEN_ODDS, 0, 0, 0)},
    });
    if (status == TXE_OK && seen.width) {
        txe_rect part = {seen.x - map->held.x, seen.y - map->held.y, seen.width, seen.height};
        status = txe_paste(&larger, seen.x - held.x, seen.y - held.y, &map->odds, part);
    }
    if (status == TXE_OK) {
        txe_image_move(&map->odds, &larger);
        map->held = held;
    }
    txe_image_reset(&larger);
    return status;
}

static txe_status paint(txe_gridmap *map, txe_primitive primitive, int first, int count) {
    bool hits = primitive == TXE_POINTS;
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_solid,
        .dst = &map->odds,
        .uniforms = {TXE_UNIFORM("bytes", hits ? HIT : MISS, hits, 0, 0)},
        .target = TXE_TARGET_KEEP,
        .blend = hits ? TXE_BLEND_ADD : TXE_BLEND_SUBTRACT,
        .geometry = {&txe_shader_gridmap_beam, map->mesh, primitive, first, count},
    });
}

static txe_status take_scan(strokes *made, txe_gridmap *map, const txe_scan *scan, txe_pose pose) {
    if (!map)
        return TXE_ERR_ARGUMENT;
    txe_error *error = txe_error_of(map->ctx);
    TXE_TRY(txe_check_scan(scan, error));
    TXE_TRY(txe_check_pose(pose, "the pose", error));
    TXE_TRY(txe_buffer_reserve(&map->points, sizeof(txe_point[3]) * (scan->count + 1), error));
    TXE_TRY(txe_buffer_reserve(&map->vertices, sizeof(float[3][2]) * scan->count, error));
    *made = trace(map, scan, pose);
    return TXE_OK;
}

txe_status txe_gridmap_expect(txe_gridmap *map, const txe_scan *scan, txe_pose pose) {
    strokes made;
    TXE_TRY(take_scan(&made, map, scan, pose));
    return widen(&map->expected, map, made.points, made.line_points + made.hits);
}

txe_status txe_gridmap_add(txe_gridmap *map, const txe_scan *scan, txe_pose pose) {
    strokes made;
    TXE_TRY(take_scan(&made, map, scan, pose));
    int count = made.line_points + made.hits;
    if (count == 0)
        return TXE_OK;

    txe_rect seen = map->seen;
    TXE_TRY(widen(&seen, map, made.points, count));
    if (!contains(map->held, seen))
        TXE_TRY(grow(map, seen));
    float *vertex = map->vertices.data;
    for (int i = 0; i < count; i++) {
        *vertex++ = (float)(made.points[i].x - map->held.x);
        *vertex++ = (float)(made.points[i].y - map->held.y);
    }
    TXE_TRY(txe_mesh_write(map->mesh, map->vertices.data, count, 2));
    TXE_TRY(paint(map, TXE_LINES, 0, made.line_points));
    map->seen = seen;
    return paint(map, TXE_POINTS, made.line_points, made.hits);
}

txe_status txe_gridmap_write(txe_gridmap *map, const txe_grid *grid) {
    if (!map)
        return TXE_ERR_ARGUMENT;
    TXE_TRY(txe_check_grid(grid, txe_error_of(map->ctx)));
    txe_shape shape = {TXE_FORMAT_TEXELS, grid->width, grid->height};
    TXE_TRY(txe_check_fits_texture(map->ctx, shape));
    txe_image cells = txe_image_empty(map->ctx);
    txe_status status = txe_write_texels(
        &cells, (txe_shape){TXE_FORMAT_GREY, grid->width, grid->height}, grid->cells, 0);
    if (status == TXE_OK)
        status = txe_draw(&(txe_pass){.shader = &txe_shader_gridmap_from_grid,
                                      .dst = &cells,
                                      .shape = shape,
                                      .inputs = {{"src", &cells}}});
    if (status == TXE_OK) {
        txe_image_move(&map->odds, &cells);
        map->held = map->seen = map->expected = (txe_rect){0, 0, grid->width, grid->height};
        map->frame = grid->origin;
        map->opts.resolution = grid->resolution;
    }
    txe_image_reset(&cells);
    return status;
}

txe_status txe_gridmap_read(txe_grid *out, const txe_gridmap *map, txe_grid_detail detail) {
    if (!out || !map)
        return TXE_ERR_ARGUMENT;
    txe_rect seen = map->seen;
    double cell = map->opts.resolution;
    *out = (txe_grid){};
    if (!seen.width)
        return txe_fail(map->ctx, TXE_ERR_ARGUMENT,
                        "the map is empty: no scan had a valid reading");
    *out = (txe_grid){
        seen.width, seen.height, cell,
        .origin = txe_pose_compose(map->frame, (txe_pose){seen.x * cell, seen.y * cell, 0})};
    TXE_TRY(txe_grid_allocate(out, txe_error_of(map->ctx)));
    txe_image cells = txe_image_empty(map->ctx);
    txe_status status = txe_draw(&(txe_pass){
        .shader = &txe_shader_gridmap_to_grid,
        .dst = &cells,
        .shape = {TXE_FORMAT_GREY, seen.width, seen.height},
        .inputs = {{"src", &map->odds}},
        .defines = {{"TRINARY", detail == TXE_GRID_TRINARY}},
        .uniforms = {TXE_UNIFORM("corner", seen.x - map->held.x, seen.y - map->held.y)},
    });
    if (status == TXE_OK)
        status = txe_read_texels(out->cells, 0, &cells);
    txe_image_reset(&cells);
    if (status != TXE_OK)
        txe_grid_free(out);
    return status;
}
