#include "camera/v4l2_sharing.h"

#include "base/random.h"
#include "core/shared.h"
#include "platform/dmabuf.h"

void txe_v4l2_unshare(txe_v4l2_sharing *sharing) {
    for (int i = 0; i < TXE_COUNT(sharing->buffers); i++) {
        txe_shared_destroy(sharing->buffers[i]);
        sharing->buffers[i] = nullptr;
    }
}

static txe_dmabuf describe(const txe_v4l2_block *blocks, const txe_v4l2_layout *layout) {
    const txe_view *view = &layout->view;
    txe_dmabuf buffer = {view->layout, view->width, view->height, .range = view->range,
                         .matrix = view->matrix};
    for (int i = 0; i < layout->plane_count; i++)
        buffer.planes[i] =
            (txe_dmabuf_plane){blocks[layout->planes[i].block].dmabuf, layout->planes[i].offset,
                               txe_view_plane(view, i).stride};
    return buffer;
}

/* A first frame may be black, and prove nothing. Noise shows a wrong stride or tiling, and new
 * noise shows a GPU that misses what the CPU writes, which is how USB cameras deliver. */
static txe_status check_with_noise(txe_shared *shared, const txe_v4l2_block *blocks) {
    txe_random random = {1};
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < TXE_MAX_PLANES; i++)
            for (size_t at = 0; at < blocks[i].size; at++)
                blocks[i].bytes[at] = (uint8_t)txe_random_below(&random, 256);
        TXE_TRY(txe_shared_check(shared));
    }
    return TXE_OK;
}

static txe_status share_and_start(txe_v4l2_sharing *sharing, txe_context *ctx,
                                  txe_v4l2_stream *stream, const txe_v4l2_layout *layout,
                                  bool exported) {
    txe_error *error = txe_error_of(ctx);
    TXE_TRY(exported ? txe_v4l2_map_buffers(stream, true, error)
                     : txe_v4l2_lend_buffers(stream, txe_dmabuf_allocate, error));
    for (int i = 0; i < stream->buffer_count; i++) {
        txe_dmabuf buffer = describe(stream->blocks[i], layout);
        TXE_TRY(txe_shared_import(&sharing->buffers[i], ctx, &buffer));
        if (!txe_shared_is_direct(sharing->buffers[i]))
            return txe_fail(ctx, TXE_ERR_UNSUPPORTED, "the GPU refuses them");
    }
    TXE_TRY(check_with_noise(sharing->buffers[0], stream->blocks[0]));
    return txe_v4l2_start(stream, error);
}

bool txe_v4l2_start_shared(txe_v4l2_sharing *sharing, txe_context *ctx, txe_v4l2_stream *stream,
                           const txe_v4l2_layout *layout) {
    for (int attempt = 0; attempt < 2 && txe_has(ctx, TXE_FEATURE_DMABUF); attempt++) {
        bool exported = attempt == 0;
        const char *which = exported ? "the camera's buffers" : "buffers lent to the camera";
        if (share_and_start(sharing, ctx, stream, layout, exported) == TXE_OK) {
            txe_explain(ctx, "the GPU reads %s, with no copy", which);
            return true;
        }
        txe_explain(ctx, "%s cannot be shared: %s", which, txe_message(ctx));
        txe_v4l2_unshare(sharing);
        txe_v4l2_stop(stream);
    }
    return false;
}
