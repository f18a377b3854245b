/* Turns a pass whose target exists into GL calls. All GL drawing state is set here. */
#ifndef TXE_RENDER_H
#define TXE_RENDER_H

#include "core/fusion.h"

struct txe_mesh {
    txe_context *ctx;
    unsigned buffer;
    int floats_each;
};

/* These need txe_enter(). A failed pass spoils its target. */
txe_status txe_render_start(txe_context *ctx);
txe_status txe_render(const txe_pass *pass, const txe_fused *fused);
txe_status txe_render_clear(txe_texture *target, int byte);

void txe_render_stop(txe_context *ctx);

/* Refuses an image without a texture, or with a spoiled one. */
txe_status txe_check_readable(const txe_image *image);

#endif
