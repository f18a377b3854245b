#include "core/render.h"

#include <string.h>

#include "base/text.h"
#include "core/gpu.h"
#include "core/program.h"
#include "core/strips.h"
#include "core/trial.h"

txe_status txe_render_start(txe_context *ctx) {
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    glDisable(GL_DITHER);
    glEnable(GL_SCISSOR_TEST);
    glEnableVertexAttribArray(TXE_ATTRIBUTE_VERTEX);
    glGenBuffers(1, &ctx->covering_triangle);
    glBindBuffer(GL_ARRAY_BUFFER, ctx->covering_triangle);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    TXE_TRY(txe_check_gl(ctx, "start"));
    return txe_trial_start(ctx);
}

void txe_render_stop(txe_context *ctx) {
    txe_trial_stop(ctx);
    if (txe_enter(ctx) != TXE_OK)
        return;
    glDeleteBuffers(1, &ctx->covering_triangle);
    txe_leave(ctx);
}

txe_status txe_check_readable(const txe_image *image) {
    if (image->tiles)
        return txe_check_fits_texture(image->ctx, image->shape);
    if (!image->texture)
        return txe_fail(image->ctx, TXE_ERR_ARGUMENT, "the image is empty; upload to it first");
    if (image->texture->spoiled)
        return txe_fail(image->ctx, TXE_ERR_GPU, "the operation that made this image failed");
    return TXE_OK;
}

static txe_rect whole(const txe_texture *texture) {
    return (txe_rect){0, 0, texture->columns, texture->rows};
}

static bool has_area(txe_rect rect) {
    return rect.width > 0 && rect.height > 0;
}

static txe_status aim_at(txe_texture *target) {
    glViewport(0, 0, target->columns, target->rows);
    return txe_texture_bind_as_target(target);
}

txe_status txe_render_clear(txe_texture *target, int byte) {
    TXE_TRY(aim_at(target));
    float level = (float)byte / 255;
    glScissor(0, 0, target->columns, target->rows);
    glClearColor(level, level, level, level);
    glClear(GL_COLOR_BUFFER_BIT);
    return TXE_OK;
}

static void set_blend(txe_blend blend) {
    if (blend == TXE_BLEND_NONE) {
        glDisable(GL_BLEND);
        return;
    }
    glEnable(GL_BLEND);
    glBlendEquation(blend == TXE_BLEND_SUBTRACT ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD);
    if (blend == TXE_BLEND_OVER)
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    else
        glBlendFunc(GL_ONE, GL_ONE);
}

static void set_vertices(const txe_context *ctx, const txe_mesh *mesh) {
    int floats = mesh ? mesh->floats_each : 2;
    GLsizei stride = floats * (GLsizei)sizeof(float);
    glBindBuffer(GL_ARRAY_BUFFER, mesh ? mesh->buffer : ctx->covering_triangle);
    glVertexAttribPointer(TXE_ATTRIBUTE_VERTEX, txe_min(floats, 4), GL_FLOAT, GL_FALSE, stride,
                          nullptr);
    if (floats <= 4) {
        glDisableVertexAttribArray(TXE_ATTRIBUTE_EXTRA);
        return;
    }
    glEnableVertexAttribArray(TXE_ATTRIBUTE_EXTRA);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer.
    const void *offset = (const void *)(4 * sizeof(float));
    glVertexAttribPointer(TXE_ATTRIBUTE_EXTRA, floats - 4, GL_FLOAT, GL_FALSE, stride, offset);
}

static void set_size(txe_program *program, const char *name, const txe_image *image) {
    const float size[] = {(float)image->shape.width, (float)image->shape.height,
                          1.0F / (float)image->texture->columns,
                          1.0F / (float)image->texture->rows};
    txe_program_set(program, name, "_size", size, 4);
}

static void set_uniforms(txe_program *program, const txe_uniform *uniforms, int most) {
    for (int i = 0; i < most && uniforms[i].name; i++)
        txe_program_set(program, uniforms[i].name, "", uniforms[i].values, uniforms[i].count);
}

static void use(txe_program *program, const txe_pass *pass, const txe_fused *fused) {
    glUseProgram(program->name);
    for (int i = 0; i < TXE_MAX_INPUTS && pass->inputs[i].name; i++) {
        const txe_input *input = &pass->inputs[i];
        txe_texture_bind(input->image->texture, i, pass->linear >> i & 1);
        txe_program_set(program, input->name, "", &(float){(float)i}, 1);
        set_size(program, input->name, input->image);
    }
    set_size(program, "dst", pass->dst);
    set_uniforms(program, pass->uniforms, TXE_MAX_UNIFORMS);
    set_uniforms(program, pass->more_uniforms, pass->more_uniform_count);
    if (fused->count)
        txe_program_set(program, "txe_parameters", "", fused->parameters[0], 4 * fused->count);
}

static void draw_rect(txe_program *program, const txe_pass *pass, txe_rect rect) {
    static const GLenum modes[] = {GL_TRIANGLES, GL_LINES, GL_POINTS};
    const txe_geometry *geometry = &pass->geometry;
    if (geometry->mesh) {
        glScissor(rect.x, rect.y, rect.width, rect.height);
        glDrawArrays(modes[geometry->primitive], geometry->first, geometry->count);
    } else {
        txe_cover_in_strips(&program->pace, pass, rect);
    }
}

static txe_status prove(txe_program *program, const txe_pass *pass) {
    if (program->proven || pass->shader->discards || pass->geometry.mesh)
        return TXE_OK;
    TXE_TRY(txe_trial_draw(pass->dst->ctx, pass->shader->name));
    program->proven = true;
    set_blend(pass->blend);
    return aim_at(pass->dst->texture);
}

/* The texels whose reach stays inside the first input. */
static txe_rect interior(const txe_pass *pass) {
    txe_rect inner = whole(pass->dst->texture);
    if (pass->reach_x) {
        txe_shape shape = pass->inputs[0].image->shape;
        int lanes = txe_lanes(shape.format);
        inner.x = txe_divide_up(pass->reach_x, lanes);
        inner.width = (shape.width - pass->reach_x) / lanes - inner.x;
    }
    inner.y = pass->reach_y;
    inner.height -= 2 * pass->reach_y;
    return has_area(inner) ? inner : (txe_rect){};
}

/* Draws whatever the rectangles share with the pass's region, with one program. */
static txe_status draw_part(const txe_pass *pass, const txe_fused *fused, bool rim,
                            const txe_rect *rects, int count) {
    txe_rect region = pass->region.width ? pass->region : whole(pass->dst->texture);
    txe_program *program = nullptr;
    for (int i = 0; i < count; i++) {
        txe_rect rect = txe_intersect(rects[i], region);
        if (!has_area(rect))
            continue;
        if (!program) {
            TXE_TRY(txe_program_for(&program, pass, fused, rim));
            use(program, pass, fused);
            TXE_TRY(prove(program, pass));
        }
        draw_rect(program, pass, rect);
    }
    return TXE_OK;
}

static txe_status render(const txe_pass *pass, const txe_fused *fused) {
    txe_context *ctx = pass->dst->ctx;
    txe_texture *target = pass->dst->texture;
    /* Clearing saves a tile-based GPU from loading what is about to be covered. */
    if (pass->target == TXE_TARGET_ZERO ||
        (pass->target == TXE_TARGET_FRESH && ctx->renders_in_tiles))
        TXE_TRY(txe_render_clear(target, 0));
    else
        TXE_TRY(aim_at(target));
    set_blend(pass->blend);
    set_vertices(ctx, pass->geometry.mesh);

    txe_rect inner = interior(pass);
    int right = inner.x + inner.width, bottom = inner.y + inner.height;
    const txe_rect rim[] = {
        {0, 0, target->columns, inner.y},
        {0, inner.y, inner.x, inner.height},
        {right, inner.y, target->columns - right, inner.height},
        {0, bottom, target->columns, target->rows - bottom},
    };
    TXE_TRY(draw_part(pass, fused, false, &inner, 1));
    return draw_part(pass, fused, true, rim, TXE_COUNT(rim));
}

static void trace(const txe_context *ctx, const txe_pass *pass, const txe_fused *fused) {
    char name[128] = "";
    txe_append(name, sizeof name, "%s", pass->shader->name);
    for (int i = 0; i < fused->count; i++)
        txe_append(name, sizeof name, "+%s", fused->functions[i]->name);
    txe_rect drawn = pass->region.width ? pass->region : whole(pass->dst->texture);
    txe_pass_info info = {name, drawn.width, drawn.height,
                          .bytes_written = (size_t)drawn.width * drawn.height * 4};
    for (int i = 0; i < TXE_MAX_INPUTS && pass->inputs[i].name; i++)
        info.bytes_read += txe_texture_bytes(pass->inputs[i].image->texture);
    ctx->tracer.pass(ctx->tracer.user, &info);
}

txe_status txe_render(const txe_pass *pass, const txe_fused *fused) {
    txe_context *ctx = pass->dst->ctx;
    txe_status status = render(pass, fused);
    pass->dst->texture->spoiled = status != TXE_OK;
    ctx->counters.passes++;
    if (ctx->tracer.pass)
        trace(ctx, pass, fused);
    return status;
}
