#include "filter/measure.h"

#include "base/buffer.h"
#include "core/transfer.h"

txe_status txe_check_measurable(const char *who, const void *out, const txe_image *src,
                                unsigned formats) {
    if (!src)
        return TXE_ERR_ARGUMENT;
    if (!out)
        return txe_fail(src->ctx, TXE_ERR_ARGUMENT, "%s: the place for the result is NULL", who);
    return txe_check_source(src->ctx, who, src, formats);
}

static void free_buffer(void *buffer) {
    txe_buffer_free(buffer);
}

txe_status txe_borrow_texels(const uint8_t **out, const txe_image *image) {
    static const char key = 0;
    txe_context *ctx = image->ctx;
    txe_buffer *buffer = txe_context_slot(ctx, &key, sizeof *buffer, free_buffer);
    if (!buffer)
        return txe_fail_memory(ctx);
    txe_rect all = {0, 0, txe_columns(image->shape), image->shape.height};
    TXE_TRY(txe_buffer_reserve(buffer, (size_t)all.width * all.height * 4, txe_error_of(ctx)));
    *out = buffer->data;
    return txe_read_region(buffer->data, image, all);
}
