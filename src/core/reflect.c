#include "core/reflect.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/gpu.h"
#include "core/program.h"

static txe_uniform_kind kind_of(GLenum type) {
    if (type == GL_SAMPLER_2D || type == GL_SAMPLER_CUBE)
        return TXE_HOLDS_IMAGE;
    if (type == GL_INT || (type >= GL_INT_VEC2 && type <= GL_INT_VEC4))
        return TXE_HOLDS_INTS;
    return type >= GL_BOOL && type <= GL_BOOL_VEC4 ? TXE_HOLDS_BOOLS : TXE_HOLDS_FLOATS;
}

txe_status txe_reflect(txe_used_uniform **out, int *count, txe_context *ctx,
                       const txe_shader *vertex, const txe_shader *fragment) {
    txe_image no_target = txe_image_empty(ctx);
    txe_pass pass = {.shader = fragment, .dst = &no_target, .geometry.shader = vertex};
    txe_program *program;
    TXE_TRY(txe_enter(ctx));
    txe_status status = txe_program_for(&program, &pass, &(txe_fused){}, false);
    txe_leave(ctx);
    TXE_TRY(status);

    txe_used_uniform *list = calloc(program->uniform_count + 1, sizeof *list);
    if (!list)
        return txe_fail_memory(ctx);
    for (int i = 0; i < program->uniform_count; i++) {
        const txe_active_uniform *active = &program->uniforms[i];
        list[i] =
            (txe_used_uniform){"", kind_of(active->type), active->floats_each, active->length};
        snprintf(list[i].name, sizeof list[i].name, "%s", active->name);
    }
    *out = list;
    *count = program->uniform_count;
    return TXE_OK;
}

bool txe_has_implicit_conversions(txe_context *ctx) {
    if (txe_enter(ctx) != TXE_OK)
        return false;
    bool has = txe_gl_has("GL_EXT_shader_implicit_conversions");
    txe_leave(ctx);
    return has;
}
