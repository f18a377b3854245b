/* Everything that was found becomes straight strokes, and one draw paints them all. */
#include <math.h>

#include "core/convert.h"
#include "core/draw.h"
#include "core/tiles.h"
#include "detect/detector.h"
#include "shaders.h"

enum {
    USUAL_THICKNESS = 2,
    MAX_THICKNESS = 64,
    STROKES_IN_BATCH = 4096,
    CORNERS_OF_STROKE = 6,
};

typedef struct {
    float red, green, blue;
} colour;

typedef struct {
    float x, y;
    float aside; /* Pixels from the stroke's middle. */
    float unused;
    colour colour;
} vertex;

typedef struct {
    txe_image *canvas;
    txe_shape frame;
    txe_rect window; /* The part of the frame that the canvas holds. */
    txe_mesh *mesh;
    vertex *vertices;
    int count;
    double x_scale, y_scale, thickness;
    colour colour;
    txe_status status; /* The first failure, after which nothing is drawn. */
} painter;

static void flush(painter *p) {
    int count = p->count;
    p->count = 0;
    if (count == 0 || p->status != TXE_OK)
        return;
    p->status = txe_mesh_write(p->mesh, &p->vertices->x, count, sizeof(vertex) / sizeof(float));
    if (p->status == TXE_OK)
        p->status = txe_draw(&(txe_pass){
            .shader = &txe_shader_paint_stroke,
            .dst = p->canvas,
            .uniforms = {TXE_UNIFORM("half_width", p->thickness / 2)},
            .target = TXE_TARGET_KEEP,
            .blend = TXE_BLEND_OVER,
            .geometry = {&txe_shader_paint_place, p->mesh, TXE_TRIANGLES, 0, count},
        });
}

/* In the pixels of the image that was searched. */
static void stroke(painter *p, double x1, double y1, double x2, double y2) {
    static const int corners[CORNERS_OF_STROKE][2] = {{0, -1}, {0, 1}, {1, -1},
                                                      {1, -1}, {0, 1}, {1, 1}};
    double x = (x1 + 0.5) * p->x_scale - p->window.x, dx = (x2 - x1) * p->x_scale;
    double y = (y1 + 0.5) * p->y_scale - p->window.y, dy = (y2 - y1) * p->y_scale;
    double length = hypot(dx, dy), cap = p->thickness / 2, reach = cap + 0.5;
    double along_x = length > 0 ? dx / length : 1, along_y = length > 0 ? dy / length : 0;
    for (int i = 0; i < CORNERS_OF_STROKE; i++) {
        double ahead = corners[i][0] ? length + cap : -cap, aside = corners[i][1] * reach;
        p->vertices[p->count++] =
            (vertex){(float)(x + ahead * along_x - aside * along_y),
                     (float)(y + ahead * along_y + aside * along_x), (float)aside, 0, p->colour};
    }
    if (p->count == STROKES_IN_BATCH * CORNERS_OF_STROKE)
        flush(p);
}

static void cross(painter *p, double x, double y) {
    double arm = 1 + 1.5 * p->thickness;
    stroke(p, x - arm / p->x_scale, y, x + arm / p->x_scale, y);
    stroke(p, x, y - arm / p->y_scale, x, y + arm / p->y_scale);
}

static void paint_line(painter *p, txe_line line) {
    double far = p->frame.width / p->x_scale + p->frame.height / p->y_scale;
    double c = cos(line.theta), s = sin(line.theta), x = line.rho * c, y = line.rho * s;
    stroke(p, x + far * s, y - far * c, x - far * s, y + far * c);
}

static void paint_circle(painter *p, txe_circle c) {
    /* With this many sides, none strays an eighth of a pixel from the rim. */
    double radius = fmax(c.radius * fmax(p->x_scale, p->y_scale), 1);
    int sides = (int)fmin(8 + 2 * M_PI * sqrt(radius), 1024);
    for (int i = 0; i < sides; i++) {
        double from = 2 * M_PI * i / sides, to = 2 * M_PI * (i + 1) / sides;
        stroke(p, c.x + c.radius * cos(from), c.y + c.radius * sin(from), c.x + c.radius * cos(to),
               c.y + c.radius * sin(to));
    }
    cross(p, c.x, c.y);
}

static void paint_blob(painter *p, txe_blob blob) {
    double left = blob.left - 0.5, right = left + blob.width;
    double top = blob.top - 0.5, bottom = top + blob.height;
    stroke(p, left, top, right, top);
    stroke(p, right, top, right, bottom);
    stroke(p, right, bottom, left, bottom);
    stroke(p, left, bottom, left, top);
    cross(p, blob.x, blob.y);
}

static void paint_all(painter *p, const txe_findings *f) {
    p->colour = (colour){255, 0, 0};
    for (int i = 0; f->lines && i < f->lines->count; i++)
        paint_line(p, f->lines->items[i]);
    p->colour = (colour){255, 255, 0};
    for (int i = 0; f->segments && i < f->segments->count; i++) {
        txe_segment segment = f->segments->items[i];
        stroke(p, segment.x1, segment.y1, segment.x2, segment.y2);
    }
    p->colour = (colour){255, 0, 255};
    for (int i = 0; f->circles && i < f->circles->count; i++)
        paint_circle(p, f->circles->items[i]);
    p->colour = (colour){0, 255, 255};
    for (int i = 0; f->blobs && i < f->blobs->count; i++)
        paint_blob(p, f->blobs->items[i]);
    p->colour = (colour){0, 255, 0};
    for (int i = 0; f->corners && i < f->corners->count; i++)
        cross(p, f->corners->items[i].x, f->corners->items[i].y);
    flush(p);
}

static void destroy_mesh(void *slot) {
    txe_mesh_destroy(*(txe_mesh **)slot);
}

static txe_status paint_on(txe_image *canvas, txe_shape frame, txe_rect window,
                           const txe_findings *findings) {
    static const char key;
    txe_mesh **mesh = txe_context_slot(canvas->ctx, &key, sizeof(txe_mesh *), destroy_mesh);
    if (!mesh)
        return txe_fail_memory(canvas->ctx);
    if (!*mesh)
        TXE_TRY(txe_mesh_create(mesh, canvas->ctx));
    painter p = {
        .canvas = canvas,
        .frame = frame,
        .window = window,
        .mesh = *mesh,
        .vertices = txe_scratch(canvas->ctx, TXE_SCRATCH_WORK,
                                sizeof(vertex) * STROKES_IN_BATCH * CORNERS_OF_STROKE),
        .x_scale = findings->width > 0 ? (double)frame.width / findings->width : 1,
        .y_scale = findings->height > 0 ? (double)frame.height / findings->height : 1,
        .thickness = findings->thickness > 0 ? findings->thickness : USUAL_THICKNESS,
    };
    if (!p.vertices)
        return TXE_ERR_MEMORY;
    paint_all(&p, findings);
    return p.status;
}

extern const txe_op txe_op_lines, txe_op_segments, txe_op_circles, txe_op_blobs, txe_op_corners;

/* The stage's list if it is of this kind, and otherwise null. */
#define LIST_IF(kind)                                                                              \
    (stage->op == &txe_op_##kind##s ? &(txe_##kind##_list){.items = detection->found.items.data,   \
                                                           .count = detection->found.count}        \
                                    : nullptr)

static txe_status paint_stage(txe_image *canvas, txe_shape frame, txe_rect window,
                              const txe_stage *stage, float thickness) {
    const txe_detection *detection = stage->state;
    return paint_on(canvas, frame, window,
                    &(txe_findings){LIST_IF(line), LIST_IF(segment), LIST_IF(circle), LIST_IF(blob),
                                    LIST_IF(corner), detection->shape.width,
                                    detection->shape.height, thickness});
}

typedef struct {
    const txe_image *src;
    const txe_findings *findings;
    const txe_stage *last_stage; /* The lists of this one and of those before it are painted too. */
} paint_job;

static txe_status paint_window(txe_image *canvas, txe_rect window, const void *user) {
    const paint_job *job = user;
    TXE_TRY(txe_gather(canvas, job->src, window));
    TXE_TRY(txe_to_colour(canvas, canvas));
    for (const txe_stage *stage = job->last_stage; stage; stage = stage->previous)
        if (stage->op->start == txe_detector_start)
            TXE_TRY(paint_stage(canvas, job->src->shape, window, stage, job->findings->thickness));
    return paint_on(canvas, job->src->shape, window, job->findings);
}

static txe_status paint(txe_image *dst, paint_job job) {
    TXE_TRY(txe_check_source(dst->ctx, "draw", job.src, TXE_TAKES_8_BIT));
    txe_shape shape = {TXE_FORMAT_COLOUR, job.src->shape.width, job.src->shape.height};
    if (!txe_fits_texture(dst->ctx, shape))
        return txe_work_in_blocks(dst, shape, 0, paint_window, &job);
    txe_image canvas = txe_image_empty(dst->ctx);
    txe_status status = paint_window(&canvas, (txe_rect){0, 0, shape.width, shape.height}, &job);
    if (status == TXE_OK)
        txe_image_move(dst, &canvas);
    txe_image_reset(&canvas);
    return status;
}

txe_status txe_paint(txe_image *dst, const txe_image *src, const txe_findings *findings) {
    if (!dst)
        return src ? txe_fail(src->ctx, TXE_ERR_ARGUMENT, "draw: the destination is NULL")
                   : TXE_ERR_ARGUMENT;
    if (!findings || !(findings->thickness >= 0 && findings->thickness <= MAX_THICKNESS))
        return txe_fail(dst->ctx, TXE_ERR_ARGUMENT,
                        "draw: the findings are NULL, or their thickness is not from 0 to %d",
                        MAX_THICKNESS);
    return paint(dst, (paint_job){src, findings, nullptr});
}

typedef struct {
    const txe_image *with;
    float thickness;
} draw_opts;

static txe_status run(txe_stage *stage, txe_image *frame) {
    const draw_opts *opts = stage->opts;
    return paint(frame,
                 (paint_job){opts->with ? opts->with : stage->input,
                             &(txe_findings){.thickness = opts->thickness}, stage->previous});
}

static const txe_option options[] = {
    TXE_OPTION(IMAGE, draw_opts, with, .help = "what to paint on, in place of the input"),
    TXE_OPTION(FLOAT, draw_opts, thickness, .help = "of the strokes, in pixels",
               .initial = USUAL_THICKNESS, .min = 0.5, .max = MAX_THICKNESS),
};

const txe_op txe_op_draw = {
    .info = {"draw", "Paint what earlier stages found over the original frame",
             TXE_OPTIONS(options), .formats = ~0U, .examples = {"gray,threshold,blobs,draw"}},
    .opts_size = sizeof(draw_opts),
    .run = run,
    .reads_input = true,
};
