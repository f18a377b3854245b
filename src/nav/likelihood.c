#include "nav/likelihood.h"

#include <stdlib.h>
#include <string.h>

#include <texeleye/distance.h>

#include "core/draw.h"
#include "core/transfer.h"
#include "shaders.h"

enum {
    PARTICLES_ACROSS = 256,
    INDEPENDENT_READINGS = 20, /* Readings share their errors, so a scan is worth only so many. */
    KIND_WALL = 0,
    KIND_OTHER = 128,
    KIND_FREE = 255,
};

constexpr double STRAY = 0.1;
constexpr double BROAD = 4.0; /* Times the deviation. */
constexpr double ON_A_WALL = 2.0;

static bool is_solid(const txe_grid *grid, int x, int y) {
    return x >= 0 && x < grid->width && y >= 0 && y < grid->height &&
           grid->cells[y * grid->width + x] >= TXE_CELL_LIKELY;
}

/* Only the skin of an obstacle can be seen, or a whole scan would fit inside a thick one. */
static uint8_t kind_of(const txe_grid *grid, int x, int y) {
    if (!is_solid(grid, x, y))
        return txe_cell_is_free(grid->cells[y * grid->width + x]) ? KIND_FREE : KIND_OTHER;
    bool buried = is_solid(grid, x - 1, y) && is_solid(grid, x + 1, y) &&
                  is_solid(grid, x, y - 1) && is_solid(grid, x, y + 1);
    return buried ? KIND_OTHER : KIND_WALL;
}

static txe_status upload_kinds(txe_image *kinds, const txe_grid *grid) {
    txe_shape shape = {TXE_FORMAT_TEXELS, grid->width + 2 * TXE_FIELD_MARGIN,
                       grid->height + 2 * TXE_FIELD_MARGIN};
    TXE_TRY(txe_check_fits_texture(kinds->ctx, shape));
    size_t size = (size_t)shape.width * shape.height;
    uint8_t *bytes = malloc(size);
    if (!bytes)
        return txe_fail_memory(kinds->ctx);
    memset(bytes, KIND_OTHER, size);
    for (int y = 0; y < grid->height; y++)
        for (int x = 0; x < grid->width; x++)
            bytes[(y + TXE_FIELD_MARGIN) * shape.width + x + TXE_FIELD_MARGIN] =
                kind_of(grid, x, y);
    shape.format = TXE_FORMAT_GREY;
    txe_status status = txe_write_texels(kinds, shape, bytes, 0);
    free(bytes);
    return status;
}

static txe_status draw_field(txe_image *field, txe_image *kinds, const txe_grid *grid,
                             double deviation) {
    double cells = hypot(deviation / grid->resolution, 0.7);
    txe_distance_opts opts = {.scale = (float)fmax(1, 255 / (4 * BROAD * cells))};
    double level = 1 / (opts.scale * cells);
    TXE_TRY(upload_kinds(kinds, grid));
    TXE_TRY(txe_distance(field, kinds, &opts));
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_likelihood_field,
        .dst = field,
        .shape = {TXE_FORMAT_TEXELS, kinds->shape.width, kinds->shape.height},
        .inputs = {{"src", field}, {"kinds", kinds}},
        .uniforms = {TXE_UNIFORM("per_level", level, level / BROAD, level / ON_A_WALL),
                     TXE_UNIFORM("stray", STRAY)},
    });
}

txe_status txe_likelihood_init(txe_likelihood *likelihood, txe_context *ctx, const txe_grid *grid,
                               double deviation) {
    *likelihood = (txe_likelihood){.field = txe_image_empty(ctx), .resolution = grid->resolution};
    txe_image kinds = txe_image_empty(ctx);
    txe_status status = draw_field(&likelihood->field, &kinds, grid, deviation);
    txe_image_reset(&kinds);
    return status;
}

void txe_likelihood_free(txe_likelihood *likelihood) {
    txe_image_reset(&likelihood->field);
    txe_buffer_free(&likelihood->packed);
    txe_buffer_free(&likelihood->verdicts);
}

void txe_likelihood_take_scan(txe_likelihood *likelihood, const txe_scan *scan) {
    int readings = 0;
    for (int beam = 0; beam < scan->count; beam++)
        readings += txe_beam_counts(scan, beam);
    likelihood->readings = readings;
    for (int i = 0, beam = -1, passed = 0; readings && i < TXE_WEIGHED_POINTS; i++) {
        while (passed <= i * readings / TXE_WEIGHED_POINTS)
            passed += txe_beam_counts(scan, ++beam);
        txe_point end = txe_beam_end(scan, beam);
        likelihood->points[i][0] = (float)(end.x / likelihood->resolution);
        likelihood->points[i][1] = (float)(end.y / likelihood->resolution);
    }
}

double txe_likelihood_sharpness(const txe_likelihood *likelihood) {
    return -log(STRAY) * txe_min(likelihood->readings, INDEPENDENT_READINGS) /
           (255 * TXE_WEIGHED_POINTS);
}

static uint16_t in_16_bits(float value) {
    float at_least_0 = value > 0 ? value : 0;
    return (uint16_t)(at_least_0 < UINT16_MAX ? at_least_0 : UINT16_MAX);
}

static void pack(uint16_t *out, const txe_likelihood *likelihood, const txe_particle *particles,
                 int count) {
    float cell = (float)likelihood->resolution, margin = TXE_FIELD_MARGIN * cell;
    float per_x = 65536 / (cell * (float)likelihood->field.shape.width);
    float per_y = 65536 / (cell * (float)likelihood->field.shape.height);
    for (int i = 0; i < count; i++, out += 4) {
        out[0] = in_16_bits((particles[i].x + margin) * per_x);
        out[1] = in_16_bits((particles[i].y + margin) * per_y);
        out[2] = in_16_bits(particles[i].yaw * (float)(32768 / M_PI) + 32768);
        out[3] = 0;
    }
}

txe_status txe_likelihood_weigh(const txe_verdict **out, txe_likelihood *likelihood,
                                const txe_particle *particles, int count, bool broad) {
    txe_context *ctx = likelihood->field.ctx;
    int rows = txe_divide_up(count, PARTICLES_ACROSS);
    size_t places = (size_t)rows * PARTICLES_ACROSS, each = sizeof(uint16_t[4]);
    TXE_TRY(txe_buffer_reserve(&likelihood->packed, places * each, txe_error_of(ctx)));
    TXE_TRY(txe_buffer_reserve(&likelihood->verdicts, places * sizeof **out, txe_error_of(ctx)));
    pack(likelihood->packed.data, likelihood, particles, count);
    memset((char *)likelihood->packed.data + count * each, 0, (places - count) * each);
    *out = likelihood->verdicts.data;

    txe_image image = txe_image_empty(ctx);
    txe_status status =
        txe_write_texels(&image, (txe_shape){TXE_FORMAT_TEXELS, 2 * PARTICLES_ACROSS, rows},
                         likelihood->packed.data, 0);
    if (status == TXE_OK)
        status = txe_draw(&(txe_pass){
            .shader = &txe_shader_likelihood_weigh,
            .dst = &image,
            .shape = {TXE_FORMAT_TEXELS, PARTICLES_ACROSS, rows},
            .inputs = {{"src", &likelihood->field}, {"particles", &image}},
            .defines = {{"POINTS", TXE_WEIGHED_POINTS}},
            .uniforms = {{"points", likelihood->points[0], 2 * TXE_WEIGHED_POINTS},
                         TXE_UNIFORM("broad", broad)},
            .cost = TXE_WEIGHED_POINTS,
        });
    if (status == TXE_OK)
        status = txe_read_texels(likelihood->verdicts.data, 0, &image);
    txe_image_reset(&image);
    return status;
}
