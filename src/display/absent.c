/* <texeleye/display.h> in a build without KMS. */
#include <texeleye/display.h>

#include "core/context.h"

#if !TXE_WITH_KMS

static txe_status refuse(txe_context *ctx) {
    return ctx ? txe_fail(ctx, TXE_ERR_UNSUPPORTED, "this build has no KMS") : TXE_ERR_ARGUMENT;
}

txe_status txe_display_open(txe_display **out, txe_context *ctx, const char *name) {
    (void)name;
    if (out)
        *out = NULL;
    return refuse(ctx);
}

void txe_display_close(txe_display *display) {
    (void)display;
}

txe_status txe_display_show(txe_display *display, const txe_image *image) {
    (void)display, (void)image;
    return TXE_ERR_ARGUMENT;
}

txe_screen txe_display_query(const txe_display *display) {
    (void)display;
    return (txe_screen){0};
}

txe_status txe_display_list(txe_context *ctx, void (*found)(void *user, const txe_screen *),
                            void *user) {
    (void)found, (void)user;
    return refuse(ctx);
}

#endif
