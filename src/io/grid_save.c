/* A grid as a ROS map, and as a picture for people. */
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "core/context.h"
#include "io/nav_files.h"
#include "nav/geometry.h"

typedef struct {
    uint8_t bytes[3];
} colour;

static const colour route_colour = {{225, 30, 30}}, start_colour = {{0, 160, 60}},
                    end_colour = {{30, 80, 230}};

static uint8_t grey_of(int8_t cell) {
    return cell == TXE_CELL_UNKNOWN ? TXE_GREY_UNKNOWN
                                    : TXE_GREY_FREE - cell * TXE_GREY_FREE / TXE_CELL_OCCUPIED;
}

static uint8_t *row_of(const txe_view *view, int y, bool y_is_down) {
    return (uint8_t *)view->pixels + (y_is_down ? y : view->height - 1 - y) * view->stride;
}

static txe_status paint_cells(txe_view *view, const txe_grid *grid, bool raw, bool y_is_down,
                              txe_error *error) {
    int channels = view->layout == TXE_LAYOUT_RGB ? 3 : 1;
    *view = txe_view_of(nullptr, view->layout, grid->width, grid->height, 0);
    view->pixels = calloc((size_t)grid->width * grid->height, channels);
    if (!view->pixels)
        return txe_error_memory(error);
    const int8_t *cell = grid->cells;
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++, cell++)
            memset(row_of(view, y, y_is_down) + (size_t)x * channels,
                   raw ? (uint8_t)*cell : grey_of(*cell), channels);
    return TXE_OK;
}

/* Frees the pixels. */
static txe_status write_view(txe_output *output, const char *path, const txe_view *view,
                             txe_error *error) {
    txe_status status = txe_output_open(output, path, error);
    if (status == TXE_OK)
        status = txe_picture_format_of(path)->write(output->file, view, error);
    free(view->pixels);
    return status;
}

static bool is_trinary(const txe_grid *grid) {
    for (int i = 0; i < grid->width * grid->height; i++)
        if (grid->cells[i] > TXE_CELL_FREE && grid->cells[i] < TXE_CELL_OCCUPIED)
            return false;
    return true;
}

/* libyaml quotes the name where it needs that, and refuses one that is not UTF-8. */
static txe_status write_image_key(FILE *file, const char *name, txe_error *error) {
    yaml_document_t document;
    yaml_emitter_t emitter;
    if (!yaml_emitter_initialize(&emitter))
        return txe_error_memory(error);
    yaml_emitter_set_output_file(&emitter, file);
    yaml_emitter_set_unicode(&emitter, true);
    yaml_emitter_set_width(&emitter, -1);
    bool written = yaml_document_initialize(&document, nullptr, nullptr, nullptr, true, true);
    if (written) {
        int top = yaml_document_add_mapping(&document, nullptr, YAML_BLOCK_MAPPING_STYLE);
        int key = yaml_document_add_scalar(&document, nullptr, (yaml_char_t *)"image", -1, 0);
        int value = yaml_document_add_scalar(&document, nullptr, (yaml_char_t *)name, -1, 0);
        written = top && key && value &&
                  yaml_document_append_mapping_pair(&document, top, key, value) &&
                  yaml_emitter_dump(&emitter, &document);
        yaml_document_delete(&document);
    }
    yaml_emitter_delete(&emitter);
    return written ? TXE_OK
                   : txe_error_set(error, TXE_ERR_IO, "cannot write the name %s as YAML", name);
}

txe_status txe_ros_map_write(txe_output *header, txe_output *picture, const char *path,
                             const txe_grid *grid, txe_error *error) {
    char image[PATH_MAX];
    TXE_TRY(txe_check_grid(grid, error));
    if (!txe_has_extension(path, TXE_ROS_MAP_EXTENSIONS) ||
        snprintf(image, sizeof image, "%.*s.pgm", (int)(strrchr(path, '.') - path), path) >=
            PATH_MAX)
        return txe_error_set(error, TXE_ERR_ARGUMENT, "%s: a map's name must end with .yaml", path);
    bool raw = !is_trinary(grid);
    TXE_TRY(txe_output_open(header, path, error));
    TXE_TRY(write_image_key(header->file, basename(image), error));
    /* With a free_thresh above 0.196, ROS would read unknown cells as free. */
    TXE_TRY(
        txe_print_plain(header->file, error,
                        "mode: %s\nresolution: %.15g\norigin: [%.15g, %.15g, %.15g]\nnegate: 0\n"
                        "occupied_thresh: 0.65\nfree_thresh: 0.196\n",
                        raw ? "raw" : "trinary", grid->resolution, grid->origin.x, grid->origin.y,
                        grid->origin.yaw));
    txe_view view = {.layout = TXE_LAYOUT_GREY};
    TXE_TRY(paint_cells(&view, grid, raw, false, error));
    return write_view(picture, image, &view, error);
}

txe_status txe_ros_map_save(const char *path, txe_context *ctx, const txe_grid *grid) {
    txe_output files[2] = {};
    txe_status status = txe_ros_map_write(&files[1], &files[0], path, grid, txe_error_of(ctx));
    return txe_outputs_close(files, 2, status, txe_error_of(ctx));
}

typedef struct {
    txe_view view;
    const txe_grid *grid;
    bool y_is_down;
} canvas;

static void plot(const canvas *on, txe_point at, colour ink) {
    if (!txe_grid_holds(on->grid, at))
        return;
    uint8_t *row = row_of(&on->view, (int)at.y, on->y_is_down);
    if (on->view.layout == TXE_LAYOUT_RGB)
        ((colour *)row)[(int)at.x] = ink;
    else
        row[(int)at.x] = ink.bytes[1] + 60;
}

static void draw_route(const canvas *on, const txe_route *route) {
    txe_point first = txe_grid_to_cells(on->grid, route->points[0]), from = first;
    for (int i = 1; i < route->count; i++) {
        txe_point to = txe_grid_to_cells(on->grid, route->points[i]);
        double dx = to.x - from.x, dy = to.y - from.y;
        int steps = (int)fmin(fmax(fabs(dx), fabs(dy)) + 1, on->grid->width + on->grid->height);
        for (int step = 0; step <= steps; step++)
            plot(on, (txe_point){from.x + dx * step / steps, from.y + dy * step / steps},
                 route_colour);
        from = to;
    }
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            plot(on, (txe_point){first.x + dx, first.y + dy}, start_colour);
            plot(on, (txe_point){from.x + dx, from.y + dy}, end_colour);
        }
    }
}

txe_status txe_grid_picture_write(txe_output *output, const char *path, const txe_grid *grid,
                                  const txe_route *route, txe_error *error) {
    canvas on = {.grid = grid, .y_is_down = route && route->y_is_down};
    TXE_TRY(txe_check_grid(grid, error));
    TXE_TRY(txe_picture_layout(&on.view.layout, path, TXE_FORMAT_COLOUR, error));
    TXE_TRY(paint_cells(&on.view, grid, false, on.y_is_down, error));
    if (route && route->count > 0)
        draw_route(&on, route);
    return write_view(output, path, &on.view, error);
}

txe_status txe_grid_picture_save(const char *path, txe_context *ctx, const txe_grid *grid,
                                 const txe_route *route) {
    txe_output file = {};
    txe_status status = txe_grid_picture_write(&file, path, grid, route, txe_error_of(ctx));
    return txe_outputs_close(&file, 1, status, txe_error_of(ctx));
}
