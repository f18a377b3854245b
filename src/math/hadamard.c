#include "math/hadamard.h"

#include <endian.h>
#include <stdlib.h>

#include "core/draw.h"
#include "core/transfer.h"
#include "shaders.h"

txe_status txe_plane_shape(txe_shape *out, txe_context *ctx, const char *who,
                           const txe_measurements *measurements) {
    *out = (txe_shape){TXE_FORMAT_GREY16, measurements->width, measurements->height};
    int most_rows = txe_context_info(ctx).max_texture_size;
    int most_columns = measurements->channels == 1 ? 2 * most_rows : most_rows;
    if (out->width <= most_columns && out->height <= most_rows)
        return TXE_OK;
    return txe_fail(ctx, TXE_ERR_LIMIT, "%s: %dx%d is past this GPU's limit of %dx%d", who,
                    out->width, out->height, most_columns, most_rows);
}

txe_status txe_draw_signs(txe_image *signs, txe_shape shape, txe_random *random) {
    int row_draws = txe_divide_up(shape.width, 64);
    size_t draws = (size_t)row_draws * shape.height;
    uint64_t *bits = malloc(draws * sizeof *bits);
    if (!bits)
        return txe_fail_memory(signs->ctx);
    for (size_t i = 0; i < draws; i++)
        bits[i] = htole64(txe_random_bits(random));
    txe_shape bytes = {TXE_FORMAT_GREY, 8 * row_draws, shape.height};
    txe_status status = txe_write_texels(signs, bytes, bits, 0);
    free(bits);
    TXE_TRY(status);
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_sense_signs,
        .dst = signs,
        .shape = shape,
        .inputs = {{"src", signs}},
    });
}

txe_status txe_hadamard(txe_image *dst, const txe_image *src, const txe_image *signs,
                        txe_hadamard_step step, bool exact) {
    int across = step == TXE_HADAMARD_ACROSS ? txe_stride_across(src->shape.width) : 0;
    int down = step == TXE_HADAMARD_ACROSS ? 0 : txe_stride_down(src->shape.height);
    return txe_draw(&(txe_pass){
        .shader = &txe_shader_sense_hadamard,
        .dst = dst,
        .inputs = {{"src", src}, {step == TXE_HADAMARD_UP ? "signs" : nullptr, signs}},
        .defines = {{"ACROSS", step == TXE_HADAMARD_ACROSS},
                    {"UP", step == TXE_HADAMARD_UP},
                    {exact ? "EXACT" : nullptr, 1}},
        .uniforms = {TXE_UNIFORM("apart", across / 2.0, down)},
    });
}
