#include "kernel/build.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "core/program.h"
#include "kernel/log.h"
#include "shaders.h"

/* Integers travel as floats, which hold them exactly below this. */
static const float integer_limit = 0x1p24F;

const char *txe_build_source_name(const txe_build *build) {
    return build->source.dialect == TXE_DIALECT_SHADERCL ? "txtr" : "txe_source";
}

static txe_status compile_as(txe_used_uniform **used, int *count, txe_build *build, bool lenient) {
    TXE_TRY(txe_source_write(&build->source, lenient, txe_error_of(build->ctx)));
    build->vertex_parts[0] = lenient ? TXE_LENIENT_GLSL : TXE_CORE_GLSL;
    build->vertex_parts[1] = txe_shader_kernel_cover.parts[0];
    build->fragment_parts[0] = build->source.glsl;
    build->vertex =
        (txe_shader){.name = "kernel", .parts = build->vertex_parts, .standalone = true};
    build->fragment = (txe_shader){.name = "kernel",
                                   .parts = build->fragment_parts,
                                   .fp16_safe = true, /* That is for its author to judge. */
                                   .discards = txe_tokens_have(&build->source.tokens, "discard"),
                                   .standalone = true};
    return txe_reflect(used, count, build->ctx, &build->vertex, &build->fragment);
}

static txe_status compile(txe_used_uniform **used, int *count, txe_build *build) {
    const txe_source *source = &build->source;
    txe_status status = compile_as(used, count, build, false);
    bool shadercl = source->dialect == TXE_DIALECT_SHADERCL;
    bool lenient = status == TXE_ERR_SHADER && shadercl && txe_has_implicit_conversions(build->ctx);
    if (lenient)
        status = compile_as(used, count, build, true);
    if (status != TXE_ERR_SHADER)
        return status;

    txe_error *error = txe_error_of(build->ctx);
    /* The driver's log follows a line of the core's. */
    int line = txe_explain_log(error, strchrnul(error->message, '\n'), source);
    if (line && shadercl && !lenient)
        txe_suggest_floats(error, &source->tokens, line);
    return status;
}

/* Whether each run sets the uniform by itself. */
static bool is_automatic(const txe_build *build, const char *name) {
    if (build->source.dialect == TXE_DIALECT_SHADERCL)
        return txe_has_word("txtr width height", name);
    return txe_has_word("txe_source txe_source_size txe_output_size txe_iteration", name);
}

static bool is_size_of_image(const txe_used_uniform *size, const txe_used_uniform *all, int count) {
    for (int i = 0; i < count && size->floats_each == 2; i++) {
        size_t length = strlen(all[i].name);
        if (all[i].kind == TXE_HOLDS_IMAGE && strncmp(size->name, all[i].name, length) == 0 &&
            strcmp(size->name + length, "_size") == 0)
            return true;
    }
    return false;
}

static txe_status add_numbers(txe_build *build, txe_parameter *parameter) {
    const txe_source *source = &build->source;
    const txe_declaration *declared = txe_find_declaration(&source->declarations, parameter->name);
    txe_used_uniform *used = &parameter->used;
    int floats_used = used->floats_each * used->length;
    /* Some drivers cut off the elements of an array that the kernel never reads. */
    used->length = txe_max(used->length, declared ? declared->length : 0);
    parameter->values = calloc((size_t)used->floats_each * used->length, sizeof(float));
    if (!parameter->values)
        return txe_fail_memory(build->ctx);
    build->uniforms[build->uniform_count++] =
        (txe_uniform){used->name, parameter->values, floats_used};
    if (declared && declared->defaults &&
        txe_parameter_set(parameter, build, declared->defaults, declared->default_count) != TXE_OK)
        return txe_fail_at(&source->tokens, declared->line, txe_error_of(build->ctx), "%s",
                           txe_message(build->ctx));
    return TXE_OK;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const txe_used_uniform *)a)->name, ((const txe_used_uniform *)b)->name);
}

static txe_status list_parameters(txe_build *build, txe_used_uniform *used, int count) {
    build->parameters = calloc(count + 1, sizeof *build->parameters);
    build->uniforms = calloc(count + 1, sizeof *build->uniforms);
    if (!build->parameters || !build->uniforms)
        return txe_fail_memory(build->ctx);
    qsort(used, count, sizeof *used, by_name);
    int images = 0;
    for (int i = 0; i < count; i++) {
        if (is_automatic(build, used[i].name) || is_size_of_image(&used[i], used, count))
            continue;
        txe_parameter *parameter = &build->parameters[build->parameter_count++];
        parameter->used = used[i];
        parameter->name = parameter->used.name;
        if (strncmp(parameter->name, TXE_USER_PREFIX, strlen(TXE_USER_PREFIX)) == 0)
            parameter->name += strlen(TXE_USER_PREFIX);
        if (used[i].kind != TXE_HOLDS_IMAGE)
            TXE_TRY(add_numbers(build, parameter));
        else if (++images == TXE_MAX_INPUTS || used[i].length > 1)
            return txe_fail(build->ctx, TXE_ERR_LIMIT,
                            "%s: a kernel takes at most %d images besides its source, and no array "
                            "of them",
                            build->source.tokens.name, TXE_MAX_INPUTS - 1);
    }
    return TXE_OK;
}

static txe_status make(txe_build *build, const char *name, const char *text) {
    txe_error *error = txe_error_of(build->ctx);
    txe_tokens *tokens = &build->source.tokens;
    TXE_TRY(text ? txe_tokenize(tokens, name, text, strnlen(text, TXE_MAX_KERNEL_TEXT + 1), error)
                 : txe_tokenize_file(tokens, name, error));
    TXE_TRY(txe_source_prepare(&build->source, error));
    txe_used_uniform *used;
    int count;
    TXE_TRY(compile(&used, &count, build));
    txe_status status = list_parameters(build, used, count);
    free(used);
    return status;
}

txe_status txe_build_create(txe_build **out, txe_context *ctx, const char *name, const char *text,
                            txe_dialect dialect) {
    txe_build *build = calloc(1, sizeof *build);
    if (!build)
        return txe_fail_memory(ctx);
    build->ctx = ctx;
    build->source.dialect = dialect;
    txe_status status = make(build, name, text);
    if (status == TXE_OK)
        *out = build;
    else
        txe_build_destroy(build);
    return status;
}

void txe_build_destroy(txe_build *build) {
    if (!build)
        return;
    txe_programs_forget(build->ctx, &build->fragment);
    for (int i = 0; i < build->parameter_count; i++)
        free(build->parameters[i].values);
    free(build->parameters);
    free(build->uniforms);
    txe_source_free(&build->source);
    free(build);
}

static txe_status refuse_name(const txe_build *build, const char *name) {
    const char *reason = "is not declared";
    if (is_automatic(build, name))
        reason = "is set by each run, from the image";
    else if (txe_find_declaration(&build->source.declarations, name))
        reason = "is declared but unused, so setting it would change nothing";
    char names[1024] = "", hint[96] = "";
    txe_suggestion suggestion = {.wrong = name};
    for (int i = 0; i < build->parameter_count; i++) {
        txe_append(names, sizeof names, "%s%s", i ? ", " : "", build->parameters[i].name);
        txe_suggest(&suggestion, build->parameters[i].name);
    }
    if (suggestion.best)
        txe_append(hint, sizeof hint, "; did you mean '%s'?", suggestion.best);
    return txe_fail(build->ctx, TXE_ERR_ARGUMENT, "%s: uniform '%.80s' %s (the kernel takes %s)%s",
                    build->source.tokens.name, name, reason, *names ? names : "none", hint);
}

txe_status txe_build_find(txe_parameter **out, const txe_build *build, const char *name) {
    for (int i = 0; i < build->parameter_count; i++) {
        if (strcmp(build->parameters[i].name, name) == 0) {
            *out = &build->parameters[i];
            return TXE_OK;
        }
    }
    return refuse_name(build, name);
}

static txe_status check_count(const txe_parameter *parameter, txe_context *ctx, int count) {
    int each = parameter->used.floats_each, length = parameter->used.length;
    if (!parameter->values)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "uniform '%s' takes an image", parameter->name);
    if (count > 0 && count % each == 0 && count / each <= length)
        return TXE_OK;
    char elements[48] = "";
    if (length > 1)
        txe_append(elements, sizeof elements, " for each of up to %d elements", length);
    return txe_fail(ctx, TXE_ERR_ARGUMENT, "uniform '%s' takes %d number%s%s, and was given %d",
                    parameter->name, each, each == 1 ? "" : "s", elements, count);
}

/* What the uniform takes, if the value is not that. */
static const char *objection(txe_uniform_kind kind, float value) {
    if (kind == TXE_HOLDS_BOOLS && value != 0 && value != 1)
        return "true or false, or 1 or 0";
    if (kind == TXE_HOLDS_INTS && !(value == floorf(value) && fabsf(value) < integer_limit))
        return "whole numbers within 16777215 of zero";
    return isfinite(value) ? nullptr : "finite numbers";
}

txe_status txe_parameter_set(txe_parameter *parameter, const txe_build *build, const float *values,
                             int count) {
    TXE_TRY(check_count(parameter, build->ctx, count));
    const txe_used_uniform *used = &parameter->used;
    for (int i = 0; i < count; i++) {
        const char *wanted = objection(used->kind, values[i]);
        if (wanted)
            return txe_fail(build->ctx, TXE_ERR_ARGUMENT, "uniform '%s' takes %s, not %g",
                            parameter->name, wanted, values[i]);
    }
    for (int i = 0; i < used->floats_each * used->length; i++)
        parameter->values[i] = i < count ? values[i] : 0;
    return TXE_OK;
}
