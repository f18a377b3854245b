#include "camera/source.h"

#include "base/layout.h"
#include "core/context.h"

static txe_source_plugins *plugins_of(txe_context *ctx) {
    static const char key;
    return txe_context_slot(ctx, &key, sizeof(txe_source_plugins), nullptr);
}

txe_status txe_register_sources(txe_context *ctx, const txe_source_plugins *plugins) {
    txe_source_plugins *slot = plugins_of(ctx);
    if (!slot)
        return txe_fail_memory(ctx);
    *slot = *plugins;
    return TXE_OK;
}

txe_source_plugins txe_registered_sources(txe_context *ctx) {
    const txe_source_plugins *slot = plugins_of(ctx);
    return slot ? *slot : (txe_source_plugins){};
}

void txe_source_describe(txe_source *source, txe_view *view) {
    if (source->opts.range != TXE_RANGE_USUAL)
        view->range = source->opts.range;
    if (source->opts.matrix != TXE_MATRIX_USUAL)
        view->matrix = (txe_yuv_matrix)source->opts.matrix;
    source->info.width = view->width;
    source->info.height = view->height;
    source->info.range = txe_view_is_limited(view) ? TXE_RANGE_LIMITED : TXE_RANGE_FULL;
    source->info.matrix = view->matrix;
}

txe_status txe_source_upload(txe_image *dst, txe_source *source, const txe_view *view) {
    txe_view described = *view;
    txe_source_describe(source, &described);
    return source->opts.grey ? txe_upload_grey(dst, &described) : txe_upload(dst, &described);
}
