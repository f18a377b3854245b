#include <texeleye/display.h>

#include "core/context.h"

txe_status txe_display_open(txe_display **out, txe_context *ctx, const char *name) {
    (void)name;
    *out = NULL;
    return txe_fail(ctx, TXE_ERR_UNSUPPORTED, "this build has no KMS");
}

void txe_display_close(txe_display *display) {
    (void)display;
}

txe_status txe_display_show(txe_display *display, const txe_image *image) {
    (void)display;
    (void)image;
    return TXE_ERR_ARGUMENT;
}
