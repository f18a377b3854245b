#include "kernel/kernel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/convert.h"

static const char watching; /* The key of the context's switch. */

static txe_status start(txe_kernel *kernel, const char *path, const char *text,
                        txe_dialect dialect) {
    if ((!path && !text) || (unsigned)dialect > TXE_DIALECT_SHADERCL)
        return txe_fail(kernel->ctx, TXE_ERR_ARGUMENT,
                        "kernel: the text or path is NULL, or the dialect is unknown");
    if (!path)
        return txe_build_create(&kernel->build, kernel->ctx, "kernel", text, dialect);
    if (!(kernel->path = strdup(path)))
        return txe_fail_memory(kernel->ctx);
    stat(path, &kernel->seen);
    return txe_build_create(&kernel->build, kernel->ctx, kernel->path, nullptr, dialect);
}

static txe_status create(txe_kernel **out, txe_context *ctx, const char *path, const char *text,
                         txe_dialect dialect) {
    if (!out || !ctx)
        return TXE_ERR_ARGUMENT;
    txe_kernel *kernel = *out = calloc(1, sizeof *kernel);
    if (!kernel)
        return txe_fail_memory(ctx);
    kernel->ctx = ctx;
    txe_status status = start(kernel, path, text, dialect);
    if (status != TXE_OK) {
        txe_kernel_destroy(kernel);
        *out = nullptr;
    }
    return status;
}

txe_status txe_kernel_create(txe_kernel **out, txe_context *ctx, const char *text,
                             txe_dialect dialect) {
    return create(out, ctx, nullptr, text, dialect);
}

txe_status txe_kernel_load(txe_kernel **out, txe_context *ctx, const char *path,
                           txe_dialect dialect) {
    return create(out, ctx, path, nullptr, dialect);
}

void txe_kernel_destroy(txe_kernel *kernel) {
    if (!kernel)
        return;
    for (txe_given *given = kernel->given, *next; given; given = next) {
        next = given->next;
        txe_buffer_free(&given->values);
        txe_image_reset(&given->image);
        free(given);
    }
    txe_build_destroy(kernel->build);
    free(kernel->path);
    free(kernel);
}

static txe_given *find_given(const txe_kernel *kernel, const char *name) {
    txe_given *given = kernel->given;
    while (given && strcmp(given->name, name) != 0)
        given = given->next;
    return given;
}

static txe_status find_or_add_given(txe_given **out, txe_kernel *kernel, const char *name) {
    if ((*out = find_given(kernel, name)))
        return TXE_OK;
    txe_given *given = malloc(sizeof *given);
    if (!given)
        return txe_fail_memory(kernel->ctx);
    *given = (txe_given){.next = kernel->given, .image = txe_image_empty(kernel->ctx)};
    snprintf(given->name, sizeof given->name, "%s", name);
    *out = kernel->given = given;
    return TXE_OK;
}

static txe_status find_parameter(txe_parameter **out, const txe_kernel *kernel, const char *name) {
    return kernel && name ? txe_build_find(out, kernel->build, name) : TXE_ERR_ARGUMENT;
}

txe_status txe_kernel_set(txe_kernel *kernel, const char *name, const float *values, int count) {
    txe_parameter *parameter;
    txe_given *given;
    TXE_TRY(find_parameter(&parameter, kernel, name));
    TXE_TRY(find_or_add_given(&given, kernel, name));
    size_t room = sizeof(float) * parameter->used.floats_each * parameter->used.length;
    TXE_TRY(txe_buffer_reserve(&given->values, room, txe_error_of(kernel->ctx)));
    TXE_TRY(txe_parameter_set(parameter, kernel->build, values, values ? count : 0));
    memcpy(given->values.data, parameter->values, room);
    given->count = count;
    return TXE_OK;
}

txe_status txe_kernel_set_float(txe_kernel *kernel, const char *name, float value) {
    return txe_kernel_set(kernel, name, &value, 1);
}

txe_status txe_kernel_set_int(txe_kernel *kernel, const char *name, int value) {
    return txe_kernel_set_float(kernel, name, (float)value);
}

/* One RGBA pixel in each texel, which is all that a kernel ever sees. */
static txe_status as_colour(txe_image *dst, const txe_image *src, txe_context *ctx) {
    TXE_TRY(txe_check_source(ctx, "a kernel", src, TXE_TAKES_8_BIT));
    txe_shape shape = {TXE_FORMAT_COLOUR, src->shape.width, src->shape.height};
    TXE_TRY(txe_check_fits_texture(ctx, shape));
    return txe_to_colour(dst, src);
}

txe_status txe_kernel_give_image(txe_kernel *kernel, const char *name, const txe_image *image) {
    txe_given *given;
    TXE_TRY(find_or_add_given(&given, kernel, name));
    return as_colour(&given->image, image, kernel->ctx);
}

txe_status txe_kernel_set_image(txe_kernel *kernel, const char *name, const txe_image *image) {
    txe_parameter *parameter;
    TXE_TRY(find_parameter(&parameter, kernel, name));
    if (parameter->values)
        return txe_fail(kernel->ctx, TXE_ERR_ARGUMENT, "uniform '%s' takes numbers, not an image",
                        name);
    return txe_kernel_give_image(kernel, name, image);
}

/* Fills in the inputs after the first. */
static txe_status find_images(txe_input *inputs, const txe_kernel *kernel, const txe_build *build) {
    for (int i = 0; i < build->parameter_count; i++) {
        const txe_parameter *parameter = &build->parameters[i];
        if (parameter->values)
            continue;
        const txe_given *given = find_given(kernel, parameter->name);
        if (!given || !given->image.texture)
            return txe_fail(kernel->ctx, TXE_ERR_ARGUMENT,
                            "%s: uniform '%s' has not been given an image; the source is %s",
                            build->source.tokens.name, parameter->name,
                            txe_build_source_name(build));
        *++inputs = (txe_input){parameter->used.name, &given->image};
    }
    return TXE_OK;
}

static txe_status carry_over(txe_build *build, const txe_kernel *kernel) {
    for (int i = 0; i < build->parameter_count; i++) {
        txe_parameter *parameter = &build->parameters[i];
        const txe_given *given = find_given(kernel, parameter->name);
        if (given && given->count)
            TXE_TRY(txe_parameter_set(parameter, build, given->values.data, given->count));
    }
    return TXE_OK;
}

static txe_status reload(txe_kernel *kernel, bool must_run) {
    stat(kernel->path, &kernel->seen);
    txe_build *build;
    TXE_TRY(txe_build_create(&build, kernel->ctx, kernel->path, nullptr,
                             kernel->build->source.dialect));
    txe_status status = carry_over(build, kernel);
    if (status == TXE_OK && must_run)
        status = find_images((txe_input[TXE_MAX_INPUTS]){}, kernel, build);
    txe_build_destroy(status == TXE_OK ? kernel->build : build);
    if (status == TXE_OK)
        kernel->build = build;
    return status;
}

txe_status txe_kernel_reload(txe_kernel *kernel) {
    if (!kernel)
        return TXE_ERR_ARGUMENT;
    if (!kernel->path)
        return txe_fail(kernel->ctx, TXE_ERR_ARGUMENT, "this kernel has no file to reload");
    return reload(kernel, false);
}

txe_status txe_kernels_watch(txe_context *ctx, bool on) {
    if (!ctx)
        return TXE_ERR_ARGUMENT;
    bool *watch = txe_context_slot(ctx, &watching, sizeof *watch, nullptr);
    if (!watch)
        return txe_fail_memory(ctx);
    *watch = on;
    return TXE_OK;
}

/* A file that is missing or empty is in the middle of being saved. */
static bool was_edited(const txe_kernel *kernel) {
    const struct stat *seen = &kernel->seen;
    struct stat now;
    return kernel->path && stat(kernel->path, &now) == 0 && S_ISREG(now.st_mode) && now.st_size &&
           (now.st_ino != seen->st_ino || now.st_size != seen->st_size ||
            now.st_ctim.tv_sec != seen->st_ctim.tv_sec ||
            now.st_ctim.tv_nsec != seen->st_ctim.tv_nsec);
}

static void follow_edits(txe_kernel *kernel) {
    const bool *watch = txe_context_slot(kernel->ctx, &watching, sizeof *watch, nullptr);
    if (watch && *watch && was_edited(kernel) && reload(kernel, true) != TXE_OK)
        txe_warn(kernel->ctx, "keeping the last good kernel:\n%s", txe_message(kernel->ctx));
}

txe_kernel_opts txe_kernel_defaults(void) {
    return (txe_kernel_opts){.iterations = 1};
}

static txe_status iterate(txe_image *image, const txe_kernel *kernel, txe_kernel_opts opts) {
    const txe_build *build = kernel->build;
    txe_shape shape = {TXE_FORMAT_COLOUR,
                       opts.output_width ? opts.output_width : image->shape.width,
                       opts.output_height ? opts.output_height : image->shape.height};
    for (int i = 0; i < opts.iterations; i++) {
        txe_pass pass = {
            .shader = &build->fragment,
            .geometry.shader = &build->vertex,
            .dst = image,
            .shape = shape,
            .inputs = {{txe_build_source_name(build), image}},
            .uniforms = {TXE_UNIFORM("txe_iteration", i),
                         TXE_UNIFORM("txe_output_size", shape.width, shape.height),
                         TXE_UNIFORM("width", image->shape.width),
                         TXE_UNIFORM("height", image->shape.height)},
            .more_uniforms = build->uniforms, /* These come later, so a `width` here counts. */
            .more_uniform_count = build->uniform_count,
            .target = build->fragment.discards ? TXE_TARGET_ZERO : TXE_TARGET_FRESH,
        };
        TXE_TRY(find_images(pass.inputs, kernel, build));
        TXE_TRY(txe_draw(&pass));
    }
    return TXE_OK;
}

txe_status txe_kernel_run(txe_image *dst, const txe_image *src, txe_kernel *kernel,
                          const txe_kernel_opts *given_opts) {
    if (!kernel)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = kernel->ctx;
    txe_kernel_opts opts = given_opts ? *given_opts : txe_kernel_defaults();
    if (!dst || dst->ctx != ctx)
        return txe_fail(ctx, TXE_ERR_ARGUMENT,
                        "kernel: the destination is NULL, or belongs to another context");
    if (opts.iterations < 1 || opts.iterations > TXE_MAX_KERNEL_ITERATIONS)
        return txe_fail(ctx, TXE_ERR_ARGUMENT, "kernel: iterations is %d, and must be from 1 to %d",
                        opts.iterations, TXE_MAX_KERNEL_ITERATIONS);
    TXE_TRY(txe_check_size(opts.output_width ? opts.output_width : 1,
                           opts.output_height ? opts.output_height : 1, txe_error_of(ctx)));
    follow_edits(kernel);

    txe_image image = txe_image_empty(ctx);
    txe_status status = as_colour(&image, src, ctx);
    if (status == TXE_OK)
        status = iterate(&image, kernel, opts);
    if (status == TXE_OK)
        txe_image_move(dst, &image);
    txe_image_reset(&image);
    return status;
}
