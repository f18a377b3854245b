/* Finds out what a GPU can do. Drivers misstate their precision, so that is found by drawing. */
#include "core/gpu.h"

#include <string.h>

#include "base/text.h"
#include "core/program.h"
#include "core/transfer.h"
#include "shaders.h"

/* With 11 bits of mantissa, a texel's coordinate is right up to this size. */
enum {
    FP16_TEXTURE_LIMIT = 512,
    PROBE_COLUMNS = 64
};

const char *txe_feature_name(txe_feature feature) {
    static const char *const names[] = {"highp",           "exact-texels",  "exact-linear",
                                        "vertex-textures", "uniform-loops", "dmabuf",
                                        "pixel-buffers",   "fusing"};
    for (int bit = 0; bit < TXE_COUNT(names); bit++)
        if (feature == 1U << bit)
            return names[bit];
    return "unknown";
}

static int gl_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static void copy_gl_string(char *text, size_t size, GLenum name) {
    const GLubyte *value = glGetString(name);
    txe_append(text, size, "%s", value ? (const char *)value : "unknown");
}

static bool renders_in_tiles(const char *renderer) {
    static const char *const families[] = {"VC4", "V3D", "VideoCore", "Mali", "Adreno", "PowerVR"};
    for (int i = 0; i < TXE_COUNT(families); i++)
        if (strstr(renderer, families[i]))
            return true;
    return false;
}

static unsigned stated_features(const txe_context *ctx) {
    GLint range[2] = {}, mantissa = 0;
    glGetShaderPrecisionFormat(GL_FRAGMENT_SHADER, GL_HIGH_FLOAT, range, &mantissa);
    bool es3 = strncmp(ctx->version, "OpenGL ES 3", strlen("OpenGL ES 3")) == 0;
    unsigned features = TXE_FEATURE_FUSING;
    if (mantissa >= 23)
        features |= TXE_FEATURE_HIGHP;
    if (gl_integer(GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS) > 0)
        features |= TXE_FEATURE_VERTEX_TEXTURES;
    if (es3 || strstr(ctx->version, "Mesa"))
        features |= TXE_FEATURE_UNIFORM_LOOPS;
    if (txe_egl_has(&ctx->egl, "EGL_EXT_image_dma_buf_import") && txe_gl_has("GL_OES_EGL_image"))
        features |= TXE_FEATURE_DMABUF;
    if (es3 && !ctx->egl.software)
        features |= TXE_FEATURE_PIXEL_BUFFERS;
    return features;
}

/* probe.frag says what the bytes of its answer mean. */
static txe_status measure_precision(txe_context *ctx, txe_image *image) {
    uint8_t bytes[2][PROBE_COLUMNS * 4];
    for (int i = 0; i < PROBE_COLUMNS * 4; i++) {
        bytes[0][i] = (uint8_t)i;
        bytes[1][i] = (uint8_t)(i * 37 + 101);
    }
    TXE_TRY(txe_write_texels(image, (txe_shape){TXE_FORMAT_TEXELS, PROBE_COLUMNS, 2}, bytes, 0));
    TXE_TRY(txe_draw(&(txe_pass){
        .shader = &txe_shader_probe,
        .dst = image,
        .shape = {TXE_FORMAT_TEXELS, PROBE_COLUMNS, 1},
        .inputs = {{"src", image}},
        .linear = true,
        .uniforms = {TXE_UNIFORM("large", 4096)},
    }));
    TXE_TRY(txe_read_texels(bytes, 0, image));

    unsigned exact = TXE_FEATURE_EXACT_TEXELS | TXE_FEATURE_EXACT_LINEAR;
    for (const uint8_t *answer = bytes[0]; answer < bytes[1]; answer += 4) {
        if (answer[0])
            ctx->features &= ~TXE_FEATURE_HIGHP;
        if (!answer[1] || !txe_has(ctx, TXE_FEATURE_HIGHP))
            exact = 0;
        if (!answer[2])
            exact &= ~TXE_FEATURE_EXACT_LINEAR;
    }
    ctx->features |= exact & ~ctx->opts.disable;
    return TXE_OK;
}

txe_status txe_probe(txe_context *ctx) {
    copy_gl_string(ctx->renderer, sizeof ctx->renderer, GL_RENDERER);
    copy_gl_string(ctx->version, sizeof ctx->version, GL_VERSION);
    ctx->renders_in_tiles = renders_in_tiles(ctx->renderer);
    ctx->features = stated_features(ctx) & ~ctx->opts.disable;
    ctx->max_texture_size = gl_integer(GL_MAX_TEXTURE_SIZE);
    GLint point_sizes[2] = {};
    glGetIntegerv(GL_ALIASED_POINT_SIZE_RANGE, point_sizes);
    ctx->largest_point = point_sizes[1];
    if (txe_gl_has("GL_EXT_robustness"))
        ctx->reset_status =
            (PFNGLGETGRAPHICSRESETSTATUSEXTPROC)eglGetProcAddress("glGetGraphicsResetStatusEXT");

    txe_image image = txe_image_empty(ctx);
    txe_status status = measure_precision(ctx, &image);
    txe_image_reset(&image);
    /* The features go into every program's source, and they have just changed. */
    txe_programs_forget(ctx, nullptr);
    txe_context_trim(ctx);
    ctx->counters = (txe_counters){};

    if (!txe_has(ctx, TXE_FEATURE_HIGHP))
        ctx->max_texture_size = txe_min(ctx->max_texture_size, FP16_TEXTURE_LIMIT);
    if (ctx->opts.max_texture_size)
        ctx->max_texture_size = txe_min(ctx->max_texture_size, ctx->opts.max_texture_size);
    return status;
}
