/* Assembles a variant's GLSL, and has the driver compile and link it. */
#include "core/program.h"

#include <string.h>

#include "base/text.h"
#include "core/gpu.h"
#include "shaders.h"

enum {
    MAX_PARTS = 48
};

typedef struct {
    const char *parts[MAX_PARTS];
    int count;
    char defines[1536];
} source;

static void add(source *source, const txe_shader *shader) {
    for (const char *const *part = shader->parts; *part; part++) {
        bool present = false;
        for (int i = 0; i < source->count; i++)
            present |= source->parts[i] == *part;
        if (!present && source->count < MAX_PARTS)
            source->parts[source->count++] = *part;
    }
}

static void define(source *source, const char *name, int value) {
    txe_append(source->defines, sizeof source->defines,
               value < 0 ? "#define %s (%d)\n" : "#define %s %d\n", name, value);
}

static void add_defines(source *source, const txe_context *ctx, const txe_variant *variant) {
    source->parts[source->count++] = source->defines;
    txe_append(source->defines, sizeof source->defines, "#version 100\n// %s\n",
               variant->fragment->name);
    define(source, "TXE_HIGHP", txe_has(ctx, TXE_FEATURE_HIGHP));
    define(source, "TXE_EXACT_TEXELS", txe_has(ctx, TXE_FEATURE_EXACT_TEXELS));
    define(source, "TXE_LANES", variant->lanes);
    define(source, "TXE_LINEAR", variant->linear);
    define(source, "TXE_OPAQUE", variant->opaque);
    define(source, "TXE_RIM", variant->rim);
    define(source, "TXE_COLUMNS_ONLY", variant->columns_only);
    define(source, "TXE_BORDER_X", variant->border_x);
    define(source, "TXE_BORDER_Y", variant->border_y);
    for (int i = 0; i < TXE_MAX_DEFINES && variant->define_names[i]; i++)
        define(source, variant->define_names[i], variant->define_values[i]);
}

static void add_fused(source *source, const txe_variant *variant) {
    int count = 0;
    txe_append(source->defines, sizeof source->defines, "#define TXE_APPLY_FUSED(v)");
    for (; count < TXE_MAX_FUSED && variant->fused[count]; count++) {
        add(source, variant->fused[count]);
        txe_append(source->defines, sizeof source->defines,
                   " v = %s(txe_as_stored(v), txe_parameters[%d]);", variant->fused[count]->name,
                   count);
    }
    txe_append(source->defines, sizeof source->defines, "\n");
    define(source, "TXE_FUSED", count);
}

static void assemble(source *out, const txe_context *ctx, const txe_variant *variant,
                     GLenum stage) {
    bool fragment = stage == GL_FRAGMENT_SHADER;
    const txe_shader *shader = fragment ? variant->fragment : variant->vertex;
    if (!shader->standalone) {
        add_defines(out, ctx, variant);
        add(out, fragment ? &txe_shader_pixel : &txe_shader_vertex);
    }
    add(out, shader);
    if (!shader->standalone && fragment) {
        add_fused(out, variant);
        add(out, &txe_shader_main);
    }
}

static txe_status spell_out(txe_buffer *text, const source *source, txe_context *ctx) {
    size_t length = 0;
    for (int i = 0; i < source->count; i++) {
        size_t most = length + strlen(source->parts[i]) * sizeof *txe_shader_words + 1;
        TXE_TRY(txe_buffer_reserve(text, most, &ctx->error));
        char *end = (char *)text->data + length;
        for (const uint8_t *byte = (const uint8_t *)source->parts[i]; *byte; byte++) {
            if (*byte < 128)
                *end++ = (char)*byte;
            else
                end = stpcpy(end, txe_shader_words[*byte - 128]);
        }
        *end = '\0';
        length = end - (char *)text->data;
    }
    return TXE_OK;
}

static txe_status compile(GLuint program, txe_context *ctx, const source *source, GLenum stage,
                          const char *name) {
    GLuint shader = glCreateShader(stage);
    if (!shader)
        return txe_fail(ctx, TXE_ERR_MEMORY, "the GPU has no memory left for a shader");
    glShaderSource(shader, source->count, source->parts, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    txe_error log = {""};
    if (compiled)
        glAttachShader(program, shader);
    else
        glGetShaderInfoLog(shader, sizeof log.message, nullptr, log.message);
    glDeleteShader(shader);
    return compiled ? TXE_OK
                    : txe_fail(ctx, TXE_ERR_SHADER, "shader '%s' does not compile:\n%s", name,
                               log.message);
}

static txe_status attach(GLuint program, txe_context *ctx, const txe_variant *variant,
                         GLenum stage) {
    source source = {};
    assemble(&source, ctx, variant, stage);
    txe_buffer text = {};
    txe_status status = TXE_OK;
    if (!(stage == GL_FRAGMENT_SHADER ? variant->fragment : variant->vertex)->standalone) {
        status = spell_out(&text, &source, ctx);
        source.parts[0] = text.data;
        source.count = 1;
    }
    if (status == TXE_OK)
        status = compile(program, ctx, &source, stage, variant->fragment->name);
    txe_buffer_free(&text);
    return status;
}

static txe_status build(GLuint program, txe_context *ctx, const txe_variant *variant) {
    TXE_TRY(attach(program, ctx, variant, GL_VERTEX_SHADER));
    TXE_TRY(attach(program, ctx, variant, GL_FRAGMENT_SHADER));
    glBindAttribLocation(program, TXE_ATTRIBUTE_VERTEX, "vertex");
    glBindAttribLocation(program, TXE_ATTRIBUTE_EXTRA, "vertex_extra");
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return TXE_OK;
    txe_error log = {""};
    glGetProgramInfoLog(program, sizeof log.message, nullptr, log.message);
    return txe_fail(ctx, TXE_ERR_SHADER, "shader '%s' does not link:\n%s", variant->fragment->name,
                    log.message);
}

txe_status txe_link(unsigned *out, txe_context *ctx, const txe_variant *variant) {
    *out = glCreateProgram();
    if (!*out)
        return txe_fail(ctx, TXE_ERR_MEMORY, "the GPU has no memory left for a program");
    txe_status status = build(*out, ctx, variant);
    if (status != TXE_OK)
        glDeleteProgram(*out);
    return status;
}
