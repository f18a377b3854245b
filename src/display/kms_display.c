/* The screen's card allocates the buffers, and the GPU draws into them as dma-bufs. So it does not
 * matter whether the two are one device, or whether there is a GPU at all. */
#include <math.h>
#include <stdlib.h>

#include <texeleye/geometry.h>

#include "core/convert.h"
#include "core/shared.h"
#include "core/tiles.h"
#include "platform/kms.h"
#include "shaders.h"

struct txe_display {
    txe_context *ctx;
    txe_kms *kms;
    txe_shared *buffers[TXE_KMS_BUFFERS];
};

static txe_status open_screen(txe_display *display, const char *name) {
    txe_context *ctx = display->ctx;
    int max_side = txe_context_info(ctx).max_texture_size;
    TXE_TRY(txe_kms_open(&display->kms, name, max_side, txe_error_of(ctx)));
    for (int i = 0; i < TXE_KMS_BUFFERS; i++) {
        txe_dmabuf buffer = txe_kms_buffer(display->kms, i);
        TXE_TRY(txe_shared_import(&display->buffers[i], ctx, &buffer));
    }
    txe_explain(ctx, txe_shared_is_direct(display->buffers[0])
                         ? "the GPU draws into the screen's buffers"
                         : "frames are copied into the screen's buffers");
    return TXE_OK;
}

txe_status txe_display_open(txe_display **out, txe_context *ctx, const char *name) {
    if (!out || !ctx)
        return TXE_ERR_ARGUMENT;
    txe_display *display = *out = calloc(1, sizeof *display);
    if (!display)
        return txe_fail_memory(ctx);
    display->ctx = ctx;
    txe_status status = open_screen(display, name);
    if (status != TXE_OK) {
        txe_display_close(display);
        *out = nullptr;
    }
    return status;
}

void txe_display_close(txe_display *display) {
    if (!display)
        return;
    for (int i = 0; i < TXE_KMS_BUFFERS; i++)
        txe_shared_destroy(display->buffers[i]);
    txe_kms_close(display->kms);
    free(display);
}

/* The largest centred box of the image's proportions. */
static txe_rect box_for(txe_shape image, txe_screen screen) {
    double scale = fmin((double)screen.width / image.width, (double)screen.height / image.height);
    int width = txe_max(1, (int)lround(image.width * scale));
    int height = txe_max(1, (int)lround(image.height * scale));
    return (txe_rect){(screen.width - width) / 2, (screen.height - height) / 2, width, height};
}

static int scaled(int at, int from, int to) {
    return (int)((int64_t)at * to / from);
}

static txe_status shrink_block(txe_image *small, txe_image *part, const txe_image *image,
                               txe_rect block) {
    txe_shape from = image->shape, to = small->shape;
    int x = scaled(block.x, from.width, to.width), y = scaled(block.y, from.height, to.height);
    txe_resize_opts opts = txe_resize_defaults();
    opts.width = scaled(block.x + block.width, from.width, to.width) - x;
    opts.height = scaled(block.y + block.height, from.height, to.height) - y;
    if (opts.width == 0 || opts.height == 0)
        return TXE_OK;
    TXE_TRY(txe_gather(part, image, block));
    TXE_TRY(txe_resize(part, part, &opts));
    TXE_TRY(txe_to_colour(part, part));
    return txe_paste(small, x, y, part, (txe_rect){0, 0, opts.width, opts.height});
}

/* One texture of colour. What would not fit is shrunk to the box, block by block. */
static txe_status prepare(txe_image *colour, const txe_image *image, txe_rect box) {
    txe_context *ctx = image->ctx;
    txe_shape shape = image->shape;
    if (txe_fits_texture(ctx, (txe_shape){TXE_FORMAT_COLOUR, shape.width, shape.height}))
        return txe_to_colour(colour, image);
    txe_image part = txe_image_empty(ctx);
    txe_status status = txe_clear(colour, (txe_shape){TXE_FORMAT_COLOUR, box.width, box.height});
    for (txe_rect block = {}; status == TXE_OK && txe_next_block_within(&block, ctx, shape, 0);)
        status = shrink_block(colour, &part, image, block);
    txe_image_reset(&part);
    return status;
}

static txe_status draw(txe_shared *buffer, const txe_image *colour, txe_rect box) {
    TXE_TRY(txe_shared_draw(
        buffer, &(txe_pass){
                    .shader = &txe_shader_letterbox,
                    .inputs = {{"src", colour}},
                    .uniforms = {TXE_UNIFORM("box", box.x, box.y, 1.0F / (float)box.width,
                                             1.0F / (float)box.height)},
                    .linear = 1,
                }));
    return txe_shared_wait(buffer);
}

txe_status txe_display_show(txe_display *display, const txe_image *image) {
    if (!display)
        return TXE_ERR_ARGUMENT;
    txe_context *ctx = display->ctx;
    TXE_TRY(txe_check_source(ctx, "display", image,
                             TXE_FORMAT_BIT(TXE_FORMAT_GREY) | TXE_FORMAT_BIT(TXE_FORMAT_COLOUR)));
    txe_rect box = box_for(image->shape, txe_kms_screen(display->kms));
    int index;
    TXE_TRY(txe_kms_acquire(&index, display->kms, txe_error_of(ctx)));
    txe_image colour = txe_image_empty(ctx);
    txe_status status = prepare(&colour, image, box);
    if (status == TXE_OK)
        status = draw(display->buffers[index], &colour, box);
    txe_image_reset(&colour);
    TXE_TRY(status);
    return txe_kms_present(display->kms, txe_error_of(ctx));
}

txe_screen txe_display_query(const txe_display *display) {
    return display ? txe_kms_screen(display->kms) : (txe_screen){};
}

txe_status txe_display_list(txe_context *ctx, void (*found)(void *user, const txe_screen *),
                            void *user) {
    if (!ctx || !found)
        return TXE_ERR_ARGUMENT;
    txe_kms_list(found, user);
    return TXE_OK;
}
