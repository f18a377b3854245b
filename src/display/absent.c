/* <texeleye/display.h> in a build without KMS. */
#include <texeleye/display.h>

#include "core/context.h"

#if !TXE_WITH_KMS

static txe_status refuse(txe_context *ctx) {
    return ctx ? txe_fail(ctx, TXE_ERR_UNSUPPORTED, "this build has no KMS") : TXE_ERR_ARGUMENT;
}

txe_status txe_display_open(txe_display **out, txe_context *ctx,
                            [[maybe_unused]] const char *name) {
    if (out)
        *out = nullptr;
    return refuse(ctx);
}

void txe_display_close(txe_display *) {
}

txe_status txe_display_show(txe_display *, const txe_image *) {
    return TXE_ERR_ARGUMENT;
}

txe_screen txe_display_query(const txe_display *) {
    return (txe_screen){};
}

txe_status txe_display_list(txe_context *ctx,
                            [[maybe_unused]] void (*found)(void *user, const txe_screen *),
                            void *) {
    return refuse(ctx);
}

#endif
