#include "core/trial.h"

#include <string.h>

#include "core/gpu.h"
#include "core/render.h"

txe_status txe_trial_start(txe_context *ctx) {
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    /* Adopted, so that it stays out of the pool and its accounts. */
    txe_status status = txe_texture_adopt(&ctx->trial_target, ctx, name, 1, 1);
    if (status != TXE_OK)
        glDeleteTextures(1, &name);
    return status;
}

void txe_trial_stop(txe_context *ctx) {
    if (ctx->trial_target && txe_enter(ctx) == TXE_OK) {
        glDeleteTextures(1, &ctx->trial_target->name);
        txe_leave(ctx);
    }
    txe_texture_release(ctx->trial_target);
}

txe_status txe_trial_draw(txe_context *ctx, const char *name) {
    /* The program may happen to write one of these, but not both. */
    static const uint8_t backgrounds[2][4] = {{90, 90, 90, 90}, {165, 165, 165, 165}};
    glDisable(GL_BLEND);
    for (int i = 0; i < 2; i++) {
        uint8_t texel[4] = {};
        TXE_TRY(txe_render_clear(ctx->trial_target, backgrounds[i][0]));
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, texel);
        TXE_TRY(txe_check_gl(ctx, "try a new program"));
        if (memcmp(texel, backgrounds[i], sizeof texel) != 0)
            return TXE_OK;
    }
    return txe_fail(ctx, TXE_ERR_SHADER,
                    "the driver links '%s' but draws nothing with it; it is probably too large for "
                    "this GPU, so split it or use smaller settings",
                    name);
}
