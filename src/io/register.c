#include <texeleye/io.h>

#include <string.h>

#include "core/stage.h"
#include "io/codecs.h"
#include "io/sources.h"

#define X(name) extern const txe_op name;
#include "io_ops.inc"
#undef X

#define X(name) &(name),
static const txe_op *const ops[] = {
#include "io_ops.inc"
    nullptr};
#undef X

static const txe_source_type *type_for(const char *name) {
    bool is_scene = strncmp(name, TXE_SCENE_NAME, strlen(TXE_SCENE_NAME)) == 0;
    return is_scene ? &txe_scene_source : &txe_stream_source;
}

static txe_status decode_jpeg(txe_view *out, txe_buffer *pixels, const void *jpeg, size_t size,
                              bool grey, txe_error *error) {
    txe_picture picture = {.pixels = *pixels};
    txe_status status = txe_jpeg_decode(
        &picture, (txe_encoded){jpeg, size, grey ? TXE_PICTURE_LUMA_WILL_DO : 0, error});
    *pixels = picture.pixels;
    *out = txe_picture_view(&picture);
    return status;
}

txe_status txe_io_register(txe_context *ctx) {
    TXE_TRY(txe_register_ops(ctx, ops));
    return txe_register_sources(ctx, &(txe_source_plugins){type_for, decode_jpeg});
}
