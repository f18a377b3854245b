/* The stages `shader` and `shadercl`. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "core/stage.h"
#include "kernel/kernel.h"

typedef struct {
    const char *file, *code;
    int iterations, output_width, output_height;
} stage_opts;

typedef struct {
    txe_kernel *kernel;
    txe_kernel_opts opts;
    struct {
        char uniform[sizeof((txe_given){}.name)];
        const txe_image *image;
    } images[TXE_MAX_INPUTS];
    int image_count;
} state;

static txe_status check(txe_context *ctx, const void *any_opts) {
    const stage_opts *opts = any_opts;
    if (!opts->file != !opts->code)
        return TXE_OK;
    return txe_fail(ctx, TXE_ERR_ARGUMENT, "a kernel needs either the option file or code");
}

/* As with other stages, `with` names the second image, if there is only one that it can mean. */
static const char *uniform_meant(const txe_build *build, const char *name) {
    const char *image = nullptr;
    if (strcmp(name, "with") != 0 || txe_find_declaration(&build->source.declarations, name))
        return name;
    for (int i = 0; i < build->parameter_count; i++)
        if (!build->parameters[i].values)
            image = image ? name : build->parameters[i].name;
    return image ? image : name;
}

static txe_status remember_image(txe_stage *stage, const char *uniform, const char *saved) {
    state *state = stage->state;
    const txe_image *image = txe_stage_image(stage, saved);
    if (!image)
        return txe_fail(stage->ctx, TXE_ERR_ARGUMENT,
                        "uniform '%s' takes input or the name of a saved image, not '%.80s'",
                        uniform, saved);
    txe_append(state->images[state->image_count].uniform, sizeof state->images[0].uniform, "%s",
               uniform);
    state->images[state->image_count++].image = image;
    return TXE_OK;
}

static txe_status apply_setting(txe_stage *stage, int index) {
    txe_kernel *kernel = ((state *)stage->state)->kernel;
    const txe_setting *setting = &stage->extras[index];
    const char *name = uniform_meant(kernel->build, setting->name);
    txe_parameter *parameter;
    TXE_TRY(txe_build_find(&parameter, kernel->build, name));
    for (int i = 0; i < index; i++)
        if (strcmp(uniform_meant(kernel->build, stage->extras[i].name), name) == 0)
            return txe_fail(stage->ctx, TXE_ERR_ARGUMENT, "uniform '%s' is given twice", name);
    if (!parameter->values)
        return remember_image(stage, name, setting->text);
    if (setting->numbers.count)
        return txe_kernel_set(kernel, name, setting->numbers.values, setting->numbers.count);
    bool truth = strcasecmp(setting->text, "true") == 0;
    if (parameter->used.kind == TXE_HOLDS_BOOLS &&
        (truth || strcasecmp(setting->text, "false") == 0))
        return txe_kernel_set_int(kernel, name, truth);
    return txe_fail(stage->ctx, TXE_ERR_ARGUMENT, "uniform '%s' takes numbers, not '%.80s'", name,
                    setting->text);
}

static txe_status apply_settings(txe_stage *stage) {
    const stage_opts *opts = stage->opts;
    state *state = stage->state;
    state->opts = (txe_kernel_opts){1, opts->output_width, opts->output_height};
    bool kernels_own =
        txe_find_declaration(&state->kernel->build->source.declarations, "iterations");
    if (opts->iterations && kernels_own)
        TXE_TRY(txe_kernel_set_int(state->kernel, "iterations", opts->iterations));
    else if (opts->iterations)
        state->opts.iterations = opts->iterations;
    for (int i = 0; i < stage->extra_count; i++)
        TXE_TRY(apply_setting(stage, i));
    return TXE_OK;
}

static txe_status start(txe_stage *stage, txe_dialect dialect) {
    const stage_opts *opts = stage->opts;
    state *state = stage->state = calloc(1, sizeof *state);
    if (!state)
        return txe_fail_memory(stage->ctx);
    TXE_TRY(opts->file ? txe_kernel_load(&state->kernel, stage->ctx, opts->file, dialect)
                       : txe_kernel_create(&state->kernel, stage->ctx, opts->code, dialect));
    txe_status status = apply_settings(stage);
    return status == TXE_ERR_ARGUMENT ? TXE_ERR_SYNTAX : status;
}

static txe_status start_shader(txe_stage *stage) {
    return start(stage, TXE_DIALECT_TEXELEYE);
}

static txe_status start_shadercl(txe_stage *stage) {
    return start(stage, TXE_DIALECT_SHADERCL);
}

static txe_status run(txe_stage *stage, txe_image *frame) {
    state *state = stage->state;
    for (int i = 0; i < state->image_count; i++)
        TXE_TRY(
            txe_kernel_give_image(state->kernel, state->images[i].uniform, state->images[i].image));
    return txe_kernel_run(frame, frame, state->kernel, &state->opts);
}

static void stop(txe_stage *stage) {
    state *state = stage->state;
    if (state)
        txe_kernel_destroy(state->kernel);
    free(state);
}

static const txe_option options[] = {
    TXE_OPTION(TEXT, stage_opts, file, .help = "the kernel; any other name sets its uniform"),
    TXE_OPTION(TEXT, stage_opts, code, .help = "the kernel's text, in place of a file"),
    TXE_OPTION(INT, stage_opts, iterations, .help = "runs it this often, each time on its result",
               .min = 1, .max = TXE_MAX_KERNEL_ITERATIONS,
               .words = (const txe_word[]){{"once", 0}, {}}),
    TXE_OPTION(INT, stage_opts, output_width, .help = "of the result; 0 is the source's", .min = 0,
               .max = TXE_MAX_SIDE),
    TXE_OPTION(INT, stage_opts, output_height, .help = "of the result; 0 is the source's", .min = 0,
               .max = TXE_MAX_SIDE),
};

const txe_op txe_op_shader = {
    .info = {"shader", "Run your own GLSL kernel", TXE_OPTIONS(options), .formats = TXE_TAKES_8_BIT,
             .examples = {"shader:code='void main() { gl_FragColor = txe_neighbour(1, 0); }'"}},
    .opts_size = sizeof(stage_opts),
    .check = check,
    .start = start_shader,
    .run = run,
    .stop = stop,
    .takes_any_option = true,
};

const txe_op txe_op_shadercl = {
    .info = {"shadercl", "Run a kernel that was written for ShaderCL", TXE_OPTIONS(options),
             .formats = TXE_TAKES_8_BIT,
             .examples = {"shadercl:code='varying float x; void main() { gl_FragColor.z = x; }'"}},
    .opts_size = sizeof(stage_opts),
    .check = check,
    .start = start_shadercl,
    .run = run,
    .stop = stop,
    .takes_any_option = true,
};
