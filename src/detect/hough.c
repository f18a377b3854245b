/* Each cell of the accumulator walks along its own line and counts. Unlike scattering points,
 * that needs no vertex textures and cannot saturate. It skips the stretches that are empty. */
#include "detect/hough.h"

#include <endian.h>
#include <math.h>

#include "core/draw.h"
#include "core/transfer.h"
#include "shaders.h"

enum {
    WINDOW_MARGIN = 5,    /* Empty windows at both ends of a row: see hough_windows.frag. */
    STEPS_IN_STRETCH = 8, /* The margins in hough_walk.glsl are for this many. */
    STRETCH_SWAY = 12,    /* Pixels across: a line's drift in a stretch, and rounding to a texel. */
    STRETCHES_ROUNDED = 32, /* Images of about one size share a program. */
};

/* A row of the table that hough_angle.glsl reads. Each factor has a high and a low part. */
typedef struct {
    int32_t across[2], along[2];
    int32_t first_cell;
} angle_row;

typedef struct {
    const txe_image *edges;
    txe_hough_grid grid;
    int least_votes;
    int angle_count, cell_count;
    angle_row *rows;
    bool *flat; /* For each angle, whether its lines are nearer to level than to upright. */
    txe_image table, windows[2], busy[2], votes, peaks;
} transform;

txe_status txe_hough_check(txe_context *ctx, const char *who, float min_theta, float max_theta) {
    if (max_theta >= min_theta && max_theta - min_theta <= 180)
        return TXE_OK;
    return txe_fail(ctx, TXE_ERR_ARGUMENT,
                    "%s: max_theta is %g, and must be from min_theta (%g) to 180 past it", who,
                    max_theta, min_theta);
}

static int count_angles(txe_hough_grid grid) {
    int steps = (int)((grid.max_theta - grid.min_theta) / (double)grid.theta + 1e-3);
    bool last_repeats_first = 180 - steps * (double)grid.theta < grid.theta / 2;
    return last_repeats_first ? steps : steps + 1;
}

txe_line txe_hough_line(txe_hough_grid grid, txe_spot peak) {
    double degrees = grid.min_theta + peak.y * (double)grid.theta;
    return (txe_line){peak.x * (double)grid.rho, degrees * (M_PI / 180), peak.value};
}

/* Two 24-bit numbers hold a float exactly, unless it is too small to matter. */
static void split(int32_t parts[2], float factor) {
    double scaled = factor * 0x1p18, high = trunc(scaled);
    parts[0] = (int32_t)htole32((int32_t)high);
    parts[1] = (int32_t)htole32((int32_t)((scaled - high) * 0x1p23));
}

/* The angle is summed in floats as OpenCV sums it, so that every pixel falls in the same cell. */
static void fill_table(transform *t) {
    float right = (float)t->edges->shape.width - 1, bottom = (float)t->edges->shape.height - 1;
    float angle = (float)(t->grid.min_theta * (M_PI / 180)), per_pixel = 1 / t->grid.rho;
    for (int i = 0; i < t->angle_count; i++) {
        float x_factor = (float)(cos((double)angle) * per_pixel);
        float y_factor = (float)(sin((double)angle) * per_pixel);
        t->flat[i] = fabsf(y_factor) > fabsf(x_factor);
        split(t->rows[i].across, t->flat[i] ? y_factor : x_factor);
        split(t->rows[i].along, t->flat[i] ? x_factor : y_factor);
        float least = fminf(0, right * x_factor) + fminf(0, bottom * y_factor);
        t->rows[i].first_cell = (int32_t)htole32(2 * (int)floorf(least / 2));
        angle += (float)(t->grid.theta * (M_PI / 180));
    }
}

/* Across two cells at 45 degrees, in whole windows. */
static int pixels_in_step(txe_hough_grid grid) {
    return 4 * txe_divide_up((int)(2 * M_SQRT2 * grid.rho + 0.1) + 1, 4);
}

static txe_status draw_windows(transform *t, bool flat) {
    txe_shape shape = t->edges->shape;
    int across = flat ? shape.height : shape.width, along = flat ? shape.width : shape.height;
    int span = pixels_in_step(t->grid) + STRETCH_SWAY;
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_hough_windows,
        .dst = &t->windows[flat],
        .shape = {TXE_FORMAT_TEXELS, across + WINDOW_MARGIN, along + 1},
        .inputs = {{"src", t->edges}},
        .defines = {{"FLAT", flat}},
    }));
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_hough_busy,
        .dst = &t->busy[flat],
        .shape = {TXE_FORMAT_TEXELS, txe_divide_up(across + span, 4) + 1,
                  txe_divide_up(along, STEPS_IN_STRETCH) + 1},
        .inputs = {{"src", &t->windows[flat]}},
        .defines = {{"SPAN", span}, {"STEPS", STEPS_IN_STRETCH}},
    });
}

static int count_stretches(int steps) {
    return txe_divide_up(steps, STEPS_IN_STRETCH * STRETCHES_ROUNDED) * STRETCHES_ROUNDED;
}

int txe_hough_section_steps(int steps) {
    return count_stretches(steps) * STEPS_IN_STRETCH / TXE_HOUGH_SECTIONS;
}

/* For `count` angles that are all flat or all upright. */
static txe_status vote(transform *t, int first, int count) {
    txe_image *windows = &t->windows[t->flat[first]];
    if (!windows->texture)
        TXE_TRY(draw_windows(t, t->flat[first]));
    int steps = windows->shape.height - 1, pixels = pixels_in_step(t->grid);
    return txe_draw(&(txe_pass){
        .shader = t->grid.longest_gap > 0 ? &txe_shader_hough_runs : &txe_shader_hough_vote,
        .dst = &t->votes,
        .shape = {TXE_FORMAT_GREY16, t->cell_count, t->angle_count},
        .inputs = {{"src", windows}, {"busy", &t->busy[t->flat[first]]}, {"angles", &t->table}},
        .defines = {{"STEPS", STEPS_IN_STRETCH},
                    {"STRETCHES", count_stretches(steps)},
                    {"UNIT_CELLS", t->grid.rho == 1}},
        .uniforms = {TXE_UNIFORM("pixels", pixels), TXE_UNIFORM("longest_gap", t->grid.longest_gap),
                     TXE_UNIFORM("shortest_run", t->grid.shortest_run),
                     TXE_UNIFORM("votes", t->least_votes)},
        .target = first ? TXE_TARGET_KEEP : TXE_TARGET_FRESH,
        .region = {0, first, t->cell_count / 2, count},
        .cost = (float)(steps * pixels) / 4,
    });
}

static txe_status find_peaks(txe_spots *peaks, transform *t) {
    fill_table(t);
    txe_shape table_shape = {TXE_FORMAT_INT24, sizeof(angle_row) / 4, t->angle_count};
    TXE_TRY(txe_write_texels(&t->table, table_shape, t->rows, 0));
    for (int first = 0, end = 1; end <= t->angle_count; end++) {
        if (end == t->angle_count || t->flat[end] != t->flat[first]) {
            TXE_TRY(vote(t, first, end - first));
            first = end;
        }
    }
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_hough_peaks,
        .dst = &t->peaks,
        .shape = {TXE_FORMAT_GREY, t->cell_count, t->angle_count},
        .inputs = {{"src", &t->votes}, {"angles", &t->table}},
        .defines = {{"RUNS", t->grid.longest_gap > 0}},
        .uniforms = {TXE_UNIFORM("votes", t->least_votes)},
    }));
    TXE_TRY(txe_read_spots(peaks, &t->peaks, &t->votes));
    for (int i = 0; i < peaks->count; i++)
        peaks->items[i].x += (int32_t)le32toh(t->rows[peaks->items[i].y].first_cell);
    return TXE_OK;
}

static txe_status check_size(const transform *t, const char *who) {
    const txe_image *edges = t->edges;
    int width = edges->shape.width, height = edges->shape.height, side = txe_max(width, height);
    TXE_TRY(txe_check_working_size(edges, who, width + WINDOW_MARGIN, height + WINDOW_MARGIN,
                                   "shrink the image"));
    TXE_TRY(txe_check_working_size(edges, who, t->cell_count / 2, t->angle_count,
                                   "use larger steps of rho and theta"));
    if (fmin(side * ceil(M_SQRT2 * t->grid.rho + 0.1), (double)width * height) <= UINT16_MAX)
        return TXE_OK;
    return txe_fail(edges->ctx, TXE_ERR_LIMIT,
                    "%s: with a rho of %g, a cell of a %dx%d image could get more than %d votes; "
                    "use a smaller rho",
                    who, t->grid.rho, width, height, UINT16_MAX);
}

txe_status txe_hough_peaks(txe_spots *peaks, const char *who, const txe_image *edges,
                           txe_hough_grid grid, int votes) {
    txe_image empty = txe_image_empty(edges->ctx);
    transform t = {.edges = edges,
                   .grid = grid,
                   .least_votes = votes,
                   .angle_count = count_angles(grid),
                   .table = empty,
                   .windows = {empty, empty},
                   .busy = {empty, empty},
                   .votes = empty,
                   .peaks = empty};
    /* Each angle's cells start at its own least rho, so the diagonal bounds their number. */
    int diagonal = (int)(hypot(edges->shape.width, edges->shape.height) / grid.rho);
    t.cell_count = 4 * txe_divide_up(diagonal + 5, 4);
    TXE_TRY(check_size(&t, who));
    t.rows = txe_scratch(edges->ctx, TXE_SCRATCH_WORK, t.angle_count * sizeof *t.rows);
    t.flat = txe_scratch(edges->ctx, TXE_SCRATCH_MORE, t.angle_count * sizeof *t.flat);
    txe_status status = t.rows && t.flat ? find_peaks(peaks, &t) : TXE_ERR_MEMORY;
    txe_image *images[] = {&t.table,   &t.windows[0], &t.windows[1], &t.busy[0],
                           &t.busy[1], &t.votes,      &t.peaks};
    for (int i = 0; i < TXE_COUNT(images); i++)
        txe_image_reset(images[i]);
    return status;
}
