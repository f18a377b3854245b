#include "cli/bench_plain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "shaders.h"

enum {
    LARGEST_GAUSSIAN = 63
};

/* The number in "<name>:<option>=N", `usual` for the name alone, and 0 for any other text. */
static int setting_in(const char *text, const char *name, const char *option, int usual) {
    char prefix[32];
    size_t length = snprintf(prefix, sizeof prefix, "%s:%s=", name, option);
    double value;
    if (strncmp(text, prefix, length) == 0 && txe_parse_number(&value, text + length) &&
        value >= 1 && value <= TXE_MAX_KERNEL_ITERATIONS)
        return (int)value;
    return strcmp(text, name) == 0 ? usual : 0;
}

static txe_status compile(cli_plain *plain, txe_context *ctx, const txe_shader *shader,
                          int radius) {
    char text[2048];
    snprintf(text, sizeof text, "#define RADIUS %d\n%s", radius, shader->parts[0]);
    plain->reach = radius * plain->opts.iterations;
    plain->fetches = pow(2 * radius + 1, 2) * plain->opts.iterations;
    return txe_kernel_create(&plain->kernel, ctx, text, TXE_DIALECT_TEXELEYE);
}

static txe_status gaussian(cli_plain *plain, txe_context *ctx, int radius) {
    /* OpenCV's sigma for the size; the first gives its 1, 2, 1. */
    double sigma = radius == 1 ? sqrt(0.5 / M_LN2) : 0.3 * (radius - 1) + 0.8, total = 0;
    float weights[LARGEST_GAUSSIAN] = {};
    for (int i = -radius; i <= radius; i++) {
        weights[i + radius] = (float)exp(-0.5 * i * i / (sigma * sigma));
        total += weights[i + radius];
    }
    for (int i = 0; i <= 2 * radius; i++)
        weights[i] /= (float)total;
    TXE_TRY(compile(plain, ctx, &txe_shader_plain_gaussian, radius));
    return txe_kernel_set(plain->kernel, "weights", weights, 2 * radius + 1);
}

txe_status cli_plain_for(cli_plain *out, txe_context *ctx, const char *text) {
    *out = (cli_plain){.opts = txe_kernel_defaults(), .before = "copy"};
    int size = setting_in(text, "gaussian", "size", 5),
        steps = setting_in(text, "life", "steps", 1);
    if (size > 1 && size <= LARGEST_GAUSSIAN)
        return gaussian(out, ctx, size / 2);
    if (strcmp(text, "sobel") == 0)
        return compile(out, ctx, &txe_shader_plain_sobel, 1);
    if (!steps)
        return TXE_OK;
    out->before = "gray,threshold";
    out->opts.iterations = steps;
    return compile(out, ctx, &txe_shader_plain_life, 1);
}
