#include "core/program.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/gpu.h"
#include "shaders.h"

enum {
    MAX_PROGRAMS = 256
};

/* Reflection about the only pixel of an axis is replication, and simpler said so. */
static int border_along(txe_border border, int pixels) {
    return (int)(border == TXE_BORDER_REFLECT101 && pixels == 1 ? TXE_BORDER_REPLICATE : border);
}

static txe_variant variant_of(const txe_pass *pass, const txe_fused *fused, bool rim) {
    txe_shape source = pass->inputs[0].name ? pass->inputs[0].image->shape : pass->dst->shape;
    txe_variant variant = {
        .fragment = pass->shader,
        .vertex = pass->geometry.shader ? pass->geometry.shader : &txe_shader_cover,
        .rim = rim,
    };
    for (int i = 0; i < fused->count; i++)
        variant.fused[i] = fused->functions[i];
    for (int i = 0; i < TXE_MAX_DEFINES && pass->defines[i].name; i++) {
        variant.define_names[i] = pass->defines[i].name;
        variant.define_values[i] = pass->defines[i].value;
    }
    if (pass->shader->standalone)
        return variant;
    variant.lanes = txe_lanes(source.format);
    variant.columns_only = pass->reach_y && !pass->reach_x;
    variant.linear = pass->linear & 1;
    variant.opaque = pass->dst->shape.format == TXE_FORMAT_COLOUR && !pass->blend;
    if (rim || (!pass->reach_x && !pass->reach_y)) {
        variant.border_x = border_along(pass->border, source.width);
        variant.border_y = border_along(pass->border, source.height);
    }
    return variant;
}

static int floats_in(GLenum type) {
    switch (type) {
    case GL_FLOAT_VEC2:
    case GL_INT_VEC2:
    case GL_BOOL_VEC2:
        return 2;
    case GL_FLOAT_VEC3:
    case GL_INT_VEC3:
    case GL_BOOL_VEC3:
        return 3;
    case GL_FLOAT_VEC4:
    case GL_INT_VEC4:
    case GL_BOOL_VEC4:
    case GL_FLOAT_MAT2:
        return 4;
    case GL_FLOAT_MAT3:
        return 9;
    case GL_FLOAT_MAT4:
        return 16;
    default:
        return 1;
    }
}

static void list_uniforms(txe_program *program) {
    for (int i = 0; i < program->uniform_count; i++) {
        txe_active_uniform *uniform = &program->uniforms[i];
        glGetActiveUniform(program->name, i, sizeof uniform->name, nullptr, &uniform->length,
                           &uniform->type, uniform->name);
        uniform->location = glGetUniformLocation(program->name, uniform->name);
        uniform->floats_each = floats_in(uniform->type);
        char *bracket = strrchr(uniform->name, '[');
        if (bracket && strcmp(bracket, "[0]") == 0)
            *bracket = '\0';
    }
}

static txe_status create(txe_program **out, txe_context *ctx, const txe_variant *variant) {
    GLuint name;
    TXE_TRY(txe_link(&name, ctx, variant));
    GLint count = 0;
    glGetProgramiv(name, GL_ACTIVE_UNIFORMS, &count);
    txe_program *program = calloc(1, sizeof *program + count * sizeof program->uniforms[0]);
    if (!program) {
        glDeleteProgram(name);
        return txe_fail_memory(ctx);
    }
    *program = (txe_program){.variant = *variant, .name = name, .uniform_count = count};
    list_uniforms(program);
    ctx->counters.programs_compiled++;
    *out = program;
    return TXE_OK;
}

static void remove_program(txe_context *ctx, txe_program **link) {
    txe_program *program = *link;
    *link = program->next;
    if (txe_enter(ctx) == TXE_OK) {
        glDeleteProgram(program->name);
        txe_leave(ctx);
    }
    free(program);
}

txe_status txe_program_for(txe_program **out, const txe_pass *pass, const txe_fused *fused,
                           bool rim) {
    txe_context *ctx = pass->dst->ctx;
    txe_variant variant = variant_of(pass, fused, rim);
    txe_program **link = &ctx->programs;
    for (int seen = 1; *link; link = &(*link)->next, seen++) {
        if ((*link)->variant.fragment == variant.fragment &&
            memcmp(&(*link)->variant, &variant, sizeof variant) == 0)
            break;
        if (seen == MAX_PROGRAMS) {
            remove_program(ctx, link);
            break;
        }
    }
    txe_program *program = *link;
    if (program)
        *link = program->next;
    else
        TXE_TRY(create(&program, ctx, &variant));
    program->next = ctx->programs;
    *out = ctx->programs = program;
    return TXE_OK;
}

void txe_programs_forget(txe_context *ctx, const txe_shader *shader) {
    if (shader && ctx->held.pass.shader == shader)
        (void)txe_run_held_pass(ctx);
    for (txe_program **link = &ctx->programs; *link;) {
        const txe_variant *variant = &(*link)->variant;
        if (!shader || variant->fragment == shader || variant->vertex == shader)
            remove_program(ctx, link);
        else
            link = &(*link)->next;
    }
}

static void send_integers(const txe_active_uniform *uniform, const float *values, int length) {
    enum {
        MOST = 4096
    };
    GLint integers[MOST];
    length = txe_min(length, MOST / uniform->floats_each);
    for (int i = 0; i < length * uniform->floats_each; i++)
        integers[i] = (GLint)values[i];
    const PFNGLUNIFORM1IVPROC senders[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    senders[uniform->floats_each - 1](uniform->location, length, integers);
}

static void send(const txe_active_uniform *uniform, const float *values, int length) {
    GLint at = uniform->location;
    switch (uniform->type) {
    case GL_FLOAT:
        glUniform1fv(at, length, values);
        break;
    case GL_FLOAT_VEC2:
        glUniform2fv(at, length, values);
        break;
    case GL_FLOAT_VEC3:
        glUniform3fv(at, length, values);
        break;
    case GL_FLOAT_VEC4:
        glUniform4fv(at, length, values);
        break;
    case GL_FLOAT_MAT2:
        glUniformMatrix2fv(at, length, GL_FALSE, values);
        break;
    case GL_FLOAT_MAT3:
        glUniformMatrix3fv(at, length, GL_FALSE, values);
        break;
    case GL_FLOAT_MAT4:
        glUniformMatrix4fv(at, length, GL_FALSE, values);
        break;
    default:
        send_integers(uniform, values, length);
    }
}

static txe_active_uniform *find_uniform(txe_program *program, const char *name,
                                        const char *suffix) {
    size_t length = strlen(name);
    for (int i = 0; i < program->uniform_count; i++) {
        const char *active = program->uniforms[i].name;
        if (active[0] == name[0] && strncmp(active, name, length) == 0 &&
            strcmp(active + length, suffix) == 0)
            return &program->uniforms[i];
    }
    return nullptr;
}

/* Any uniform of a user's kernel may bound a loop, so one that has doubled voids the timing. */
static void watch_growth(txe_program *program, txe_active_uniform *uniform, const float *values) {
    float magnitude = 0;
    for (int i = 0; i < uniform->floats_each; i++)
        magnitude += fabsf(values[i]);
    if (magnitude > 2 * uniform->paced_magnitude) {
        uniform->paced_magnitude = magnitude;
        program->pace = (txe_pace){};
    }
}

void txe_program_set(txe_program *program, const char *name, const char *suffix,
                     const float *values, int count) {
    txe_active_uniform *uniform = find_uniform(program, name, suffix);
    int length = uniform ? txe_min(count / uniform->floats_each, uniform->length) : 0;
    if (length == 0)
        return;
    if (uniform->floats_each * uniform->length <= TXE_COUNT(uniform->last)) {
        size_t bytes = sizeof(float) * length * uniform->floats_each;
        if (uniform->known && memcmp(uniform->last, values, bytes) == 0)
            return;
        memcpy(uniform->last, values, bytes);
        uniform->known = true;
    }
    if (program->variant.fragment->standalone)
        watch_growth(program, uniform, values);
    send(uniform, values, length);
}
